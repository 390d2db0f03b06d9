"""Each bot process's heartbeat, for `elevens health`, and its login time, for the others."""

from typing import NamedTuple

from bot.storage.transactions import Transaction


class Pulse(NamedTuple):
    connected: bool
    seen_at: float


async def beat(tx: Transaction, shards: str, pulse: Pulse) -> None:
    await tx.run(
        """INSERT INTO processes (shards, connected, seen_at) VALUES ($1, $2, $3)
           ON CONFLICT (shards) DO UPDATE SET connected = $2, seen_at = $3""",
        *(shards, *pulse),
    )


async def pulse_of(tx: Transaction, shards: str) -> Pulse | None:
    row = await tx.row("SELECT connected, seen_at FROM processes WHERE shards = $1", shards)
    return Pulse(bool(row[0]), row[1]) if row else None


async def set_ailment(tx: Transaction, shards: str, ailment: str | None) -> None:
    await tx.update("processes", shards=shards, ailment=ailment)


async def ailment_of(tx: Transaction, shards: str) -> str | None:
    row = await tx.row("SELECT ailment FROM processes WHERE shards = $1", shards)
    return row["ailment"] if row else None


async def latest_login(tx: Transaction, before: float) -> float:
    sql = "SELECT coalesce(max(login_at), 0) FROM processes WHERE login_at < $1"
    return float((await tx.rows(sql, before))[0][0])


async def set_login(tx: Transaction, shards: str, moment: float) -> None:
    await tx.run("UPDATE processes SET login_at = $1 WHERE shards = $2", moment, shards)
