"""Ids for what posted buttons name, and marks that stand for a player."""

import hashlib
from secrets import randbits

from bot.storage.transactions import Transaction

_RANDOM_BITS = 20


async def new_id(tx: Transaction, table: str, now: float) -> int:
    """They rise, but by the clock and by chance, so a restored or a new database repeats none."""
    highest = await tx.number(f"SELECT coalesce(max(id), 0) FROM {table}")
    return max(highest, int(now * 1000) << _RANDOM_BITS) + 1 + randbits(_RANDOM_BITS)


def mark_of(context: object, user_id: int) -> bytes:
    """For the little that must outlast a player's data, and so cannot hold their id."""
    return hashlib.sha256(f"{context} {user_id}".encode()).digest()
