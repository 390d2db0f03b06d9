"""Saved games."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.rules.cards import Cards, read_cards, write_cards
from bot.rules.game import Game, read_game, read_moves, write_moves, write_start
from bot.rules.grades import Grade
from bot.rules.position import Move
from bot.rules.variants import VARIANTS
from bot.storage.identity import new_id
from bot.storage.preferences import Preferences, preferences_in
from bot.storage.transactions import Row, Transaction

_SELECT = "SELECT * FROM games LEFT JOIN preferences USING (user_id)"

Outcome = Literal["won", "stuck", "resigned"]


class Source(StrEnum):
    """Where a game's cards came from, which also decides its mode of play."""

    RANDOM = "random"
    WINNABLE = "winnable"
    CHOSEN = "chosen"
    REPLAYED = "replayed"
    PUZZLE = "puzzle"
    DAILY = "daily"
    CONTEST = "contest"
    PUZZLE_CONTEST = "puzzle-contest"
    """A try at a short puzzle that another player set from their ladder."""
    LADDER = "ladder"
    FIVE = "five"
    FIVE_REPLAY = "five-replay"
    """A puzzle of a Five that has closed, unrated."""
    RETRY = "retry"
    """Another try at a short puzzle, unrated."""
    PRACTICE = "practice"
    """A game that starts from a position in a review."""


FREE_SOURCES = (Source.RANDOM, Source.WINNABLE, Source.CHOSEN, Source.REPLAYED, Source.PUZZLE)
"""The sources of a player's free game: their one ordinary game, which their next deal replaces.

Games from any other source exist alongside the free game, and stay out of its statistics.
"""
_FROM_A_FREE_SOURCE = f"source IN {tuple(map(str, FREE_SOURCES))}"
_BEGUN = "(moves != '' OR revision > 1)"


@dataclass(frozen=True)
class SavedGame:
    id: int
    user_id: int
    source: Source
    deal: int
    game: Game
    selection: Cards
    hint: Move
    revision: int
    assists: int
    outcome: Outcome | None
    private: bool
    free: bool
    follows: int | None
    """The id of the free game whose button dealt this one."""
    started_at: float
    ended_at: float | None
    used_one_press: bool
    """One-press pairs were used in this game or, in a contest, by the challenger."""
    preferences: Preferences
    """The player's preferences, loaded in the same query because every press needs them."""
    grade: Grade | None = None
    earlier_tries: tuple[tuple[Move, ...], ...] = ()
    """The moves of the last few earlier tries. Undoing or restarting begins a new try."""
    try_number: int = 1
    backing: bool = False
    """The player has gone back, by an undo or a restart, and has made no move since."""
    hopeless: bool = False
    """The search for the current hint found that the game cannot be won."""
    best: tuple[int, ...] = (0, 0, 0)
    """The most cards that any try cleared, and the assists and seconds until then."""
    rung: int | None = None
    """How hard a short puzzle is. None for a whole deal."""
    played_at: float = field(default=0, compare=False)
    """When the player last saw or used this board. 0 if the board has never been sent."""
    tapped_at: float = 0
    """When a press last changed the cards' buttons, by a move or by bringing a new puzzle."""
    tapped_cell: int | None = None
    """Released, but no longer filled in."""

    @property
    def tries(self) -> tuple[Game, ...]:
        """The stored tries, oldest first. The current try is left out while `backing`."""
        earlier = [self.game.again(moves) for moves in self.earlier_tries]
        return tuple(earlier if self.backing else [*earlier, self.game])

    @property
    def last_try(self) -> int:
        """The number of the last of `tries`."""
        return self.try_number - self.backing

    @property
    def begun(self) -> bool:
        """Whether a move was ever made, even one that was undone.

        Revision 1 is not enough to tell, since giving up without a move also leads to it.
        """
        return bool(self.game.moves) or self.revision > 1


class Finished(NamedTuple):
    variant: str
    source: Source
    won: bool
    assists: int
    seconds: float
    used_one_press: bool


def game_in(row: Row) -> Game:
    return read_game(VARIANTS[row["variant"]], row["deck"], row["moves"])


def grade_in(row: Row) -> Grade | None:
    return Grade(row["grade"]) if row["grade"] else None


def _saved(row: Row) -> SavedGame:
    return SavedGame(
        id=row["id"],
        user_id=row["user_id"],
        source=Source(row["source"]),
        deal=int(row["deal"]),
        game=game_in(row),
        selection=read_cards(row["selection"]),
        hint=read_cards(row["hint"]),
        revision=row["revision"],
        assists=row["assists"],
        outcome=row["outcome"],
        private=bool(row["private"]),
        free=bool(row["free"]),
        follows=row["follows"],
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        used_one_press=bool(row["used_one_press"]),
        preferences=preferences_in(row),
        grade=grade_in(row),
        earlier_tries=tuple(map(read_moves, row["tries"].split(";"))) if row["tries"] else (),
        try_number=row["try_number"],
        backing=bool(row["backing"]),
        hopeless=bool(row["hopeless"]),
        best=tuple(map(int, row["best"].split())),
        rung=row["rung"],
        played_at=row["played_at"],
        tapped_at=row["tapped_at"],
    )


async def note_tap(tx: Transaction, game_id: int, now: float) -> None:
    await tx.run("UPDATE games SET tapped_at = $1 WHERE id = $2", now, game_id)


async def by_id(tx: Transaction, game_id: int) -> SavedGame | None:
    row = await tx.row(f"{_SELECT} WHERE id = $1", game_id)
    return _saved(row) if row else None


async def free_game(tx: Transaction, user_id: int) -> SavedGame | None:
    row = await tx.row(f"{_SELECT} WHERE user_id = $1 AND free = 1", user_id)
    return _saved(row) if row else None


async def playable(
    tx: Transaction, user_id: int, revivable: tuple[Source, ...], most: int
) -> list[SavedGame]:
    """The player's free game, and their other games that can go on, the last played first.

    A stuck game can go on if its source is one of the `revivable`, whose games an undo brings back.
    """
    rows = await tx.rows(
        f"""{_SELECT} WHERE user_id = $1 AND (free = 1 OR played_at > 0 AND (
                outcome IS NULL OR outcome = 'stuck' AND source IN {tuple(map(str, revivable))}))
            ORDER BY played_at DESC, free, id DESC LIMIT $2""",
        *(user_id, most),
    )
    return [_saved(row) for row in rows]


async def one_from(tx: Transaction, user_id: int, source: Source) -> SavedGame | None:
    """The player's game from that source that they played last."""
    sql = f"{_SELECT} WHERE user_id = $1 AND source = $2 ORDER BY played_at DESC LIMIT 1"
    row = await tx.row(sql, user_id, source)
    return _saved(row) if row else None


async def drop_from(tx: Transaction, user_id: int, source: Source) -> None:
    await tx.run("DELETE FROM games WHERE user_id = $1 AND source = $2", user_id, source)


async def add(
    tx: Transaction,
    user_id: int,
    game: Game,
    deal: int,
    source: Source,
    now: float,
    *,
    private: bool,
    follows: int | None = None,
    grade: Grade | None = None,
    rung: int | None = None,
) -> SavedGame:
    free, stuck = source in FREE_SOURCES, game.position.stuck
    game_id = await new_id(tx, "games", now)
    await tx.insert(
        "games",
        id=game_id,
        user_id=user_id,
        variant=game.variant.key,
        source=source,
        deal=str(deal),
        deck=write_start(game),
        private=private,
        free=free,
        follows=follows,
        started_at=now,
        outcome="stuck" if stuck else None,
        ended_at=now if stuck else None,
        grade=grade,
        played_at=now if free else 0,
        rung=rung,
    )
    (row,) = await tx.rows(f"{_SELECT} WHERE id = $1", game_id)
    return _saved(row)


async def save(tx: Transaction, saved: SavedGame, played_at: float = 0) -> None:
    await tx.update(
        "games",
        id=saved.id,
        moves=write_moves(saved.game.moves),
        selection=write_cards(saved.selection),
        hint=write_cards(saved.hint),
        revision=saved.revision,
        assists=saved.assists,
        outcome=saved.outcome,
        started_at=saved.started_at,
        ended_at=saved.ended_at,
        used_one_press=saved.used_one_press,
        tries=";".join(map(write_moves, saved.earlier_tries)),
        try_number=saved.try_number,
        backing=saved.backing,
        hopeless=saved.hopeless,
        best=" ".join(map(str, saved.best)),
        played_at=played_at,
        tapped_at=saved.tapped_at,
    )


async def set_played(tx: Transaction, game_id: int, now: float) -> None:
    await tx.run("UPDATE games SET played_at = $1 WHERE id = $2", now, game_id)


async def retire(tx: Transaction, game_id: int, now: float) -> None:
    """Make room for another free game. Walking away from an unfinished one is giving it up."""
    await tx.run(
        """UPDATE games SET free = 0, outcome = coalesce(outcome, 'resigned'),
                            ended_at = coalesce(ended_at, $1)
           WHERE id = $2""",
        *(now, game_id),
    )


async def restart_clock(tx: Transaction, game_id: int, now: float) -> None:
    await tx.run("UPDATE games SET started_at = $1 WHERE id = $2 AND revision = 0", now, game_id)


async def last_grade(tx: Transaction, user_id: int) -> Grade | None:
    sql = "SELECT grade FROM games WHERE user_id = $1 AND source = $2 ORDER BY id DESC LIMIT 1"
    row = await tx.row(sql, user_id, Source.PUZZLE)
    return grade_in(row) if row else None


async def has_begun(tx: Transaction, user_id: int, source: Source, games: int) -> bool:
    sql = f"SELECT 1 FROM games WHERE user_id = $1 AND source = $2 AND {_BEGUN} LIMIT $3"
    return len(await tx.rows(sql, user_id, source, games)) == games


async def finished(tx: Transaction, user_id: int) -> list[Finished]:
    """A user's free games that were begun and have ended, oldest first."""
    rows = await tx.rows(
        f"""SELECT variant, source, outcome = 'won', assists, ended_at - started_at, used_one_press
           FROM games WHERE user_id = $1 AND outcome IS NOT NULL AND {_FROM_A_FREE_SOURCE}
           AND {_BEGUN} ORDER BY id""",
        user_id,
    )
    return [Finished(variant, Source(source), *rest) for variant, source, *rest in rows]
