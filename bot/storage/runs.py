"""Runs. A run is one player's way through a set of puzzles, with a saved game for each puzzle."""

from typing import NamedTuple

from bot.storage.games import Outcome
from bot.storage.transactions import Row, Transaction


class Step(NamedTuple):
    """One puzzle of a run, as far as its player has got with it."""

    game_id: int
    outcome: Outcome | None
    moved: bool
    seconds: int
    """How long the puzzle took, or 0 if it has not ended."""


class Run(NamedTuple):
    set_id: int
    user_id: int
    replay: bool
    """A replay is unrated, and may begin at any place."""
    steps: dict[int, Step]
    """The puzzles that have been opened, in order, by their place in the set. The first is 0."""

    @property
    def game_ids(self) -> tuple[int, ...]:
        return tuple(step.game_id for step in self.steps.values())

    @property
    def marks(self) -> str:
        """A + for each puzzle solved and a - for each missed, in the set's order.

        A space stands for an earlier puzzle that has not ended. For example, a replay that solved
        only the third puzzle gives "  +".
        """
        ended = {place: step.outcome for place, step in self.steps.items() if step.outcome}
        return "".join(
            " " if place not in ended else "+" if ended[place] == "won" else "-"
            for place in range(max(ended, default=-1) + 1)
        )

    def place_of(self, game_id: int) -> int:
        return next(place for place, step in self.steps.items() if step.game_id == game_id)


_SELECT = """SELECT runs.*, outcome, moves != '' AS moved, ended_at - started_at AS seconds
             FROM runs JOIN games ON id = game_id"""


def _step(row: Row) -> Step:
    seconds = max(0, int(row["seconds"] or 0))
    return Step(row["game_id"], row["outcome"], bool(row["moved"]), seconds)


async def _run(tx: Transaction, condition: str, *values: object) -> Run | None:
    rows = await tx.rows(
        f"{_SELECT} WHERE (set_id, runs.user_id, replay) = ({condition}) ORDER BY place", *values
    )
    if not rows:
        return None
    steps = {row["place"]: _step(row) for row in rows}
    return Run(rows[0]["set_id"], rows[0]["user_id"], bool(rows[0]["replay"]), steps)


async def through(tx: Transaction, set_id: int, user_id: int, *, replay: bool = False) -> Run:
    """The player's run through that set. It has no steps if they have not begun it."""
    found = await _run(tx, "$1, $2, $3", set_id, user_id, replay)
    return found or Run(set_id, user_id, replay, {})


async def of_game(tx: Transaction, game_id: int) -> Run | None:
    return await _run(tx, "SELECT set_id, user_id, replay FROM runs WHERE game_id = $1", game_id)


async def add_step(tx: Transaction, run: Run, place: int, game_id: int) -> None:
    await tx.insert(
        "runs",
        game_id=game_id,
        set_id=run.set_id,
        user_id=run.user_id,
        replay=run.replay,
        place=place,
    )
