"""What a daily attempt is worth. It is recorded in the transaction of the move itself."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.storage import attempts, challenges, members
from bot.storage.attempts import Attempt, Result
from bot.storage.database import Transaction
from bot.storage.games import SavedGame


class Spans(NamedTuple):
    """The keys of the longer tables that a day counts towards."""

    week: str
    month: str
    all: str


def spans_of(day: date) -> Spans:
    return Spans(f"{day:%G-W%V}", f"{day:%Y-%m}", "all")


def _points(saved: SavedGame) -> int:
    if saved.outcome == "won":
        return 2 if saved.assists else 3
    return 1 if saved.outcome == "stuck" else 0


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    """Results and points only rise, so an undo takes nothing back and nothing counts twice."""
    before = await attempts.of_game(tx, saved.id)
    if before is None or not before.challenge.is_open(now):
        return
    after = replace(before, points=max(before.points, _points(saved)))
    if (cleared := saved.game.position.cleared) > before.result.cleared:
        seconds = max(0, int(now - saved.started_at))
        after = replace(after, result=Result(cleared, saved.assists, seconds))
    if after.points and not before.points:
        await members.extend_streak(tx, after.challenge, saved.user_id)
    if after != before or saved.outcome == "resigned":
        await revise(tx, before, after)


async def revise(tx: Transaction, before: Attempt, after: Attempt) -> None:
    """Change an attempt, and with it the totals and the post."""
    challenge = after.challenge
    await attempts.save(tx, after)
    await challenges.set_stale(tx, challenge.id)
    if gain := _counted(after) - _counted(before):
        for span in spans_of(challenge.day):
            await members.add_points(tx, challenge.server_id, after.user_id, span, gain)


def _counted(attempt: Attempt) -> int:
    return 0 if attempt.hidden else attempt.points
