"""Scoring an attempt at the daily. A score is recorded in the same transaction as its move."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.rules.grades import Grade
from bot.storage import attempts, challenges, members
from bot.storage.attempts import Attempt, Result
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame
from bot.storage.transactions import Transaction

WORTH = {None: 3, Grade.EASY: 4, Grade.MEDIUM: 6, Grade.HARD: 8, Grade.EXPERT: 10}
LEAST_FOR_A_WIN = 2


class Spans(NamedTuple):
    """The keys of the tables that a day counts towards, such as "2025-W07", "2025-02" and "all"."""

    week: str
    month: str
    all: str


def spans_of(day: date) -> Spans:
    return Spans(f"{day:%G-W%V}", f"{day:%Y-%m}", "all")


def points_of(saved: SavedGame) -> int:
    if saved.outcome == "won":
        return max(LEAST_FOR_A_WIN, WORTH[saved.grade] - saved.assists)
    return 1 if saved.outcome == "stuck" else 0


def result_of(saved: SavedGame, now: float) -> Result:
    seconds = max(0, int(now - saved.started_at))
    return Result(saved.game.position.cleared, saved.assists, seconds)


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    """Update a whole-deal attempt after a move.

    Results and points only rise, so an undo takes nothing back and nothing counts twice.
    """
    before = await attempts.of_game(tx, saved.id)
    if before is None or not before.challenge.is_open(now):
        return
    await tx.lock(before.challenge.server_id)
    if await challenges.after(tx, before.challenge):
        return  # A later daily exists, so the clock went back, and this deal is no secret now.
    after = replace(before, points=max(before.points, points_of(saved)))
    if (result := result_of(saved, now)).cleared > before.result.cleared:
        after = replace(after, result=result, try_number=saved.try_number)
    if after.points and not before.points:
        await members.extend_streak(tx, after.challenge, saved.user_id)
    if after != before or saved.outcome == "resigned":
        await revise(tx, before, after)


async def revise(tx: Transaction, before: Attempt, after: Attempt) -> None:
    """Save a changed attempt, adjust the player's totals, and mark the daily's post as stale."""
    challenge = after.challenge
    await attempts.save(tx, after)
    await challenges.set_stale(tx, challenge.id)
    gains = [new - old for new, old in zip(_counted(after), _counted(before), strict=True)]
    if any(gains):
        for span in spans_of(challenge.day):
            await members.add_points(tx, challenge.server_id, after.user_id, span, *gains)


async def redate(tx: Transaction, challenge: Challenge, day: date) -> None:
    """Give a challenge another date, and move its points to that date's week and month."""
    await challenges.set_day(tx, challenge.id, day)
    for attempt in await attempts.all_at(tx, challenge.id):
        for sign, spans in ((-1, spans_of(challenge.day)), (1, spans_of(day))):
            gains = [sign * figure for figure in _counted(attempt)]
            for span in spans if any(gains) else ():
                await members.add_points(tx, challenge.server_id, attempt.user_id, span, *gains)


def _counted(attempt: Attempt) -> tuple[int, int, int]:
    """The points, assists and seconds that an attempt adds to its player's totals."""
    if attempt.hidden or not attempt.points:
        return 0, 0, 0
    return attempt.points, attempt.result.assists, attempt.result.seconds
