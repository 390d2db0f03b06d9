"""Saved games of Bowling Solitaire. Each is called a lane."""

from dataclasses import dataclass, field

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.rack import Rack
from bot.rules.bowling.score import Rolls
from bot.rules.cards import Cards, read_cards, write_cards
from bot.rules.game import read_moves, write_moves
from bot.storage.games import FREE_SOURCES, Source
from bot.storage.identity import new_id
from bot.storage.preferences import Preferences, preferences_in
from bot.storage.transactions import Row, Transaction

BOWLING = "bowling"
"""The key that stands for bowling wherever a variant's key is expected."""

_SELECT = "SELECT * FROM lanes LEFT JOIN preferences USING (user_id)"


@dataclass(frozen=True)
class Lane:
    id: int
    user_id: int
    source: Source
    game: Bowling
    selection: Cards
    revision: int
    private: bool
    free: bool
    started_at: float
    ended_at: float | None
    preferences: Preferences
    played_at: float = field(default=0, compare=False)
    """When the player last looked at this lane or played on it."""

    @property
    def begun(self) -> bool:
        return bool(self.game.rolls or self.game.felled)


def _rolls(text: str) -> Rolls:
    return tuple(map(int, text.split()))


def _lane(row: Row | None) -> Lane | None:
    if row is None:
        return None
    pins = tuple([place[0] if place else None for place in read_moves(row["pins"])])
    rack = Rack(pins, read_moves(row["piles"]))
    return Lane(
        id=row["id"],
        user_id=row["user_id"],
        source=Source(row["source"]),
        game=Bowling(int(row["deal"]), _rolls(row["rolls"]), rack, row["racks"], row["first_ball"]),
        selection=read_cards(row["selection"]),
        revision=row["revision"],
        private=bool(row["private"]),
        free=bool(row["free"]),
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        preferences=preferences_in(row),
        played_at=row["played_at"],
    )


def _written(game: Bowling) -> dict[str, object]:
    return {
        "rolls": " ".join(map(str, game.rolls)),
        "pins": write_moves(tuple((pin,) if pin else () for pin in game.rack.pins)),
        "piles": write_moves(game.rack.piles),
        "racks": game.racks,
        "first_ball": game.first_ball,
    }


async def by_id(tx: Transaction, lane_id: int) -> Lane | None:
    return _lane(await tx.row(f"{_SELECT} WHERE id = $1", lane_id))


async def free_lane(tx: Transaction, user_id: int) -> Lane | None:
    return _lane(await tx.row(f"{_SELECT} WHERE user_id = $1 AND free = 1", user_id))


async def last_played(tx: Transaction, user_id: int) -> Lane | None:
    """The lane that the player used last, among their free lane and their unfinished ones."""
    sql = f"""{_SELECT} WHERE user_id = $1 AND (free = 1 OR ended_at IS NULL)
              ORDER BY played_at DESC, free, id DESC LIMIT 1"""
    return _lane(await tx.row(sql, user_id))


async def in_play(tx: Transaction, user_id: int, most: int) -> list[Lane]:
    """The lanes that have not ended, latest first."""
    sql = f"{_SELECT} WHERE user_id = $1 AND ended_at IS NULL ORDER BY played_at DESC LIMIT $2"
    return [lane for row in await tx.rows(sql, user_id, most) if (lane := _lane(row))]


async def add(
    tx: Transaction, user_id: int, game: Bowling, source: Source, now: float, *, private: bool
) -> Lane:
    await tx.insert(
        "lanes",
        id=(lane_id := await new_id(tx, "lanes", now)),
        user_id=user_id,
        source=source,
        deal=str(game.deal),
        selection="",
        revision=0,
        private=private,
        free=source in FREE_SOURCES,
        started_at=now,
        played_at=now,
        **_written(game),
    )
    lane = await by_id(tx, lane_id)
    assert lane
    return lane


async def save(tx: Transaction, lane: Lane, played_at: float = 0) -> None:
    await tx.update(
        "lanes",
        id=lane.id,
        selection=write_cards(lane.selection),
        revision=lane.revision,
        free=lane.free,
        ended_at=lane.ended_at,
        played_at=played_at,
        **_written(lane.game),
    )


async def ended(tx: Transaction, user_id: int) -> list[tuple[Source, Rolls]]:
    sql = "SELECT source, rolls FROM lanes WHERE user_id = $1 AND ended_at IS NOT NULL"
    return [(Source(source), _rolls(rolls)) for source, rolls in await tx.rows(sql, user_id)]
