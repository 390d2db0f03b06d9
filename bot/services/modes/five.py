"""How a run through the Five (a daily of five puzzles) is scored, and what its boards show."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.errors import Refused, Why
from bot.services.modes.daily import attempt_of
from bot.services.modes.leagues import Standing, league_by_id
from bot.storage import challenges, members, runs, servers
from bot.storage.attempts import Attempt, Result
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame
from bot.storage.runs import Run
from bot.storage.servers import THE_FIVE
from bot.storage.tallies import Solvers
from bot.storage.transactions import Transaction

PUZZLE_WORTH = 2
_LONGEST_SECONDS = 600
"""The most that one puzzle adds to a player's time, since they or the bot may have been away."""


class FiveEntry(NamedTuple):
    attempt: Attempt
    late: bool
    """The day had closed when this puzzle ended, so the ending is unranked."""
    closed: bool
    standing: Standing | None = None
    game_ids: tuple[int, ...] = ()
    """The games of all the puzzles that the player has opened, in order."""
    place: int = 0
    """Where this puzzle comes in its set. The first is 0."""
    solvers: Solvers | None = None
    """How the league did on this puzzle, this player included. Set once it has a ranked ending."""
    summing_up: bool = False
    """The player has come back to a finished Five, to see their result."""
    next_game: str = THE_FIVE
    """What the league's next daily is, as `Server.game` names it. Set along with `standing`."""

    @property
    def challenge(self) -> Challenge:
        return self.attempt.challenge

    @property
    def league_id(self) -> int:
        return self.challenge.server_id

    @property
    def reviewable(self) -> bool:
        return self.closed


class ReplayEntry(NamedTuple):
    challenge: Challenge
    run: Run
    place: int
    reviewable: bool = True


async def _run_of(tx: Transaction, saved: SavedGame) -> Run:
    if run := await runs.of_game(tx, saved.id):
        return run
    raise Refused(Why.GAME_ERASED)


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    if not saved.outcome:
        return
    before = await attempt_of(tx, saved.id)
    challenge, league = before.challenge, league_by_id(before.challenge.server_id)
    await league.lock(tx)
    if not challenge.is_open(now) or await challenges.after(tx, challenge):
        return
    after = _scored(before, await _run_of(tx, saved))
    if after.points and not before.points:
        await members.extend_streak(tx, challenge, saved.user_id)
    await league.record(tx, before, after)


def _scored(attempt: Attempt, run: Run) -> Attempt:
    """The attempt, with the marks, result and points that its run has earned so far.

    Only solved puzzles add to the time, so that leaving a puzzle open never beats missing it.
    """
    solved = [step for step in run.steps.values() if step.outcome == "won"]
    tried = [step for step in run.steps.values() if step.outcome and step.moved]
    seconds = sum(min(step.seconds, _LONGEST_SECONDS) for step in solved)
    points = PUZZLE_WORTH * len(solved) or int(len(tried) == len(attempt.challenge.puzzles))
    return replace(attempt, marks=run.marks, result=Result(len(solved), 0, seconds), points=points)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> FiveEntry:
    attempt, run = await attempt_of(tx, saved.id), await _run_of(tx, saved)
    challenge, place = attempt.challenge, run.place_of(saved.id)
    closed = not challenge.is_open(now)
    late = len(attempt.marks) <= place if saved.outcome else closed
    entry = FiveEntry(attempt, late, closed, game_ids=run.game_ids, place=place)
    if not saved.outcome or late or attempt.hidden:
        return entry
    league = league_by_id(challenge.server_id)
    entry = entry._replace(solvers=await league.solvers(tx, challenge, place))
    if place + 1 < len(challenge.puzzles):
        return entry
    next_game = (await servers.get(tx, league.id)).game
    return entry._replace(standing=await league.standing(tx, attempt, now), next_game=next_game)


async def replay_entry_of(tx: Transaction, saved: SavedGame, now: float) -> ReplayEntry:
    run = await _run_of(tx, saved)
    challenge = await challenges.of_set(tx, run.set_id)
    return ReplayEntry(challenge, run, run.place_of(saved.id))
