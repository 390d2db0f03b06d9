"""What a move does in a contest: it records the player's best result, and finds their place."""

from dataclasses import replace
from typing import NamedTuple

from bot.services.errors import Refused, Why
from bot.services.modes.daily import Standing
from bot.services.modes.scoring import result_of
from bot.storage import contests, standings
from bot.storage.attempts import Result
from bot.storage.contests import Contest, Contestant
from bot.storage.games import SavedGame
from bot.storage.transactions import Transaction


class ContestEntry(NamedTuple):
    contest_id: int
    late: bool
    """The contest closed before the game ended."""
    closed: bool
    reviewable: bool
    standing: Standing | None = None
    to_pass: int | None = None
    """If the player is stuck and may try again, the cards cleared by the player just above them."""
    can_rise: bool = False
    """The deal allows more cards to be cleared than that."""

    @property
    def number(self) -> int:
        """Another name for `contest_id`, kept because it was in a release."""
        return self.contest_id


async def contest_by_id(tx: Transaction, contest_id: int) -> Contest:
    if contest := await contests.by_id(tx, contest_id):
        return contest
    raise Refused(Why.CONTEST_GONE)


async def _entered(tx: Transaction, game_id: int) -> tuple[Contest, Contestant]:
    if player := await contests.player_of(tx, game_id):
        return await contest_by_id(tx, player.contest_id), player
    raise Refused(Why.CONTEST_GONE)


async def improve(
    tx: Transaction, game_id: int, result: Result, now: float, *, latest: bool = False
) -> Contest:
    """Record a result if it clears more than the player's best or, with `latest`, in any case."""
    contest, player = await _entered(tx, game_id)
    if contest.is_open(now) and (latest or result.cleared > player.result.cleared):
        await contests.save_contestant(tx, replace(player, result=result))
    return contest


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    await improve(tx, saved.id, result_of(saved, now), now)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> ContestEntry:
    entry = await _entry(tx, saved, now, settled=saved.outcome in ("won", "resigned"))
    if entry.late or not saved.outcome:
        return entry
    if saved.outcome == "stuck" and saved.game.moves and not entry.closed:
        _, player = await _entered(tx, saved.id)
        entry = entry._replace(to_pass=await contests.next_above(tx, player))
    return entry._replace(standing=await standing_in(tx, entry.contest_id, saved.user_id))


async def standing_in(tx: Transaction, contest_id: int, user_id: int) -> Standing:
    table = await standings.of_contest(tx, contest_id, 0, user_id)
    return Standing(table.lines[0].place, table.players)


async def puzzle_entry_of(tx: Transaction, saved: SavedGame, now: float) -> ContestEntry:
    """The entry for a contest on a short puzzle, which has no standings.

    Any ending can be reviewed at once, since no undo could bring a lost puzzle back.
    """
    return await _entry(tx, saved, now, settled=saved.outcome is not None)


async def _entry(tx: Transaction, saved: SavedGame, now: float, *, settled: bool) -> ContestEntry:
    contest, _ = await _entered(tx, saved.id)
    late, closed = not contest.is_open(saved.ended_at or now), not contest.is_open(now)
    return ContestEntry(contest.id, late, closed, reviewable=closed or settled)
