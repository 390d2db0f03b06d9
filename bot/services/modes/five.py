"""The Five's side of a move: its score, and what a puzzle's board may know of the attempt."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.modes.daily import Standing, attempt_of, standing_of
from bot.services.modes.scoring import result_of, revise
from bot.storage import attempts, challenges, games, members, standings
from bot.storage.attempts import Attempt, Result
from bot.storage.games import SavedGame
from bot.storage.servers import WORLD
from bot.storage.transactions import Transaction

FIVE_RUNGS = (1, 2, 4, 6, 8)
PUZZLE_WORTH = 2


class FiveEntry(NamedTuple):
    attempt: Attempt
    late: bool
    """The day closed before this puzzle ended."""
    closed: bool
    standing: Standing | None = None
    game_ids: tuple[int, ...] = ()
    """Of all that were opened, once the day has closed."""

    @property
    def reviewable(self) -> bool:
        return self.closed


def place_in_five(saved: SavedGame) -> int:
    """From 0."""
    return FIVE_RUNGS.index(saved.rung)


def place_in_world(spread: list[int], solved: int) -> int:
    return sum(spread[solved + 1 :]) + 1


async def game_ids(tx: Transaction, attempt: Attempt) -> tuple[int, ...]:
    return attempt.game_id, *await games.following(tx, attempt.user_id, attempt.game_id)


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    if not saved.outcome:
        return
    before = await attempt_of(tx, saved.follows or saved.id)
    challenge, in_a_server = before.challenge, before.challenge.server_id != WORLD
    if in_a_server:
        await tx.lock(challenge.server_id)
    if not challenge.is_open(now) or await challenges.after(tx, challenge):
        return
    marks = before.marks + ("+" if saved.outcome == "won" else "-")
    solved, finished = marks.count("+"), len(marks) == len(FIVE_RUNGS)
    result = Result(solved, 0, before.result.seconds + result_of(saved, now).seconds)
    after = replace(
        before, marks=marks, result=result, points=PUZZLE_WORTH * solved or int(finished)
    )
    if after.points and not before.points:
        await members.extend_streak(tx, challenge, saved.user_id)
    if in_a_server:
        await revise(tx, before, after)
        return
    await attempts.save(tx, after)  # The world has no post or totals, so no row to queue for.
    if finished:
        await standings.tally(tx, challenge.id, saved.user_id, solved, 1)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> FiveEntry:
    attempt = await attempt_of(tx, saved.follows or saved.id)
    challenge = attempt.challenge
    entry = FiveEntry(
        attempt, not challenge.is_open(saved.ended_at or now), not challenge.is_open(now)
    )
    if entry.closed:
        entry = entry._replace(game_ids=await game_ids(tx, attempt))
    if attempt.puzzles_left or saved.rung != FIVE_RUNGS[-1] or attempt.hidden:
        return entry
    if challenge.server_id != WORLD:
        return entry._replace(standing=await standing_of(tx, attempt, now))
    spread = await standings.spread(tx, challenge)
    place = place_in_world(spread, attempt.result.cleared)
    streak = (await members.honours(tx, saved.user_id, WORLD, now)).streak
    return entry._replace(standing=Standing(place, sum(spread), attempt.points, streak))
