"""Setting a contest, entering it, and its table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.rules.bowling.game import Bowling
from bot.rules.cards import write_cards
from bot.rules.deals import shuffled
from bot.rules.game import read_game, write_start
from bot.rules.variants import VARIANTS
from bot.services.clock import Clock
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.modes.contest import contest_by_id
from bot.services.modes.scoring import result_of
from bot.storage import contests, erasure, games, lanes, standings
from bot.storage.attempts import Result
from bot.storage.contests import Contest, Contestant, Roll, Terms
from bot.storage.games import SavedGame, Source
from bot.storage.lanes import BOWLING
from bot.storage.standings import Table
from bot.storage.transactions import Database, Transaction

OPEN_DAYS = 7
_TOP = 10
_MOST_NAMES = 20
"""A puzzle's message names this many who solved it, and as many who missed it."""
_REPOST_SECONDS = 60
"""How soon a contest can be posted again.

Reposting replaces a deleted message, and the wait stops a double tap from posting twice.
"""


class Feat(NamedTuple):
    """A finished game that its player sets for others."""

    user_id: int
    game_id: int
    terms: Terms
    result: Result


class Scoreboard(NamedTuple):
    contest: Contest
    challenger: Contestant | None
    """None if the challenger has had their data erased."""
    table: Table
    closed: bool
    own: Contestant | None = None
    """The entry of the player who asked to enter, if they have one."""
    solved: Roll = Roll()
    """A short puzzle has `solved` and `missed` in place of a table."""
    missed: Roll = Roll()


def feat_of(saved: SavedGame) -> Feat:
    """A free game or a rated puzzle can be set for others, once it has ended."""
    if saved.source is Source.LADDER and saved.outcome:
        start, solved = write_start(saved.game), int(saved.outcome == "won")
        terms = Terms(saved.game.variant.key, None, saved.deal, saved.source, start, saved.rung)
        return Feat(saved.user_id, saved.id, terms, Result(solved, 0, 0))
    if not (mode_of(saved.source).open_deal and saved.ended_at and saved.begun):
        raise Refused(Why.CONTEST_TOO_SOON)
    terms = Terms(
        saved.game.variant.key, saved.grade, saved.deal, saved.source, write_start(saved.game)
    )
    terms = replace(terms, one_press=saved.used_one_press)
    best = Result(*saved.best)
    if (most := max(each.position.cleared for each in saved.tries)) > best.cleared:
        # The game was saved before `best` was stored, so its tries give the result.
        best = result_of(saved, saved.ended_at)._replace(cleared=most)
    return Feat(saved.user_id, saved.id, terms, best)


class Contests:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @asynccontextmanager
    async def posting(self, feat: Feat, name: str, language: str) -> AsyncIterator[Scoreboard]:
        """Make a game's contest, or find it again, and yield its scoreboard for the caller to post.

        A game has one contest, however often it is posted. If the caller's block raises, the
        posting is not counted, so the player can try again at once.
        """
        async with self._database.transaction(feat.user_id) as tx:
            now = self._clock()
            if challenger := await contests.player_of(tx, feat.game_id):
                contest = await contest_by_id(tx, challenger.contest_id)
            else:
                contest = await contests.add(
                    tx, feat.terms, now, now + OPEN_DAYS * 24 * 3600, language
                )
                challenger = Contestant(contest.id, feat.user_id, name, feat.game_id, True)
            if not contest.is_open(now):
                raise Refused(why_closed(contest))
            if 0 <= now - contest.posted_at < _REPOST_SECONDS:
                raise Refused(Why.CONTEST_JUST_POSTED)
            # The challenger's result can change only until someone else has entered.
            if (await standings.of_contest(tx, contest.id, 0)).players <= 1:
                await contests.save_contestant(tx, replace(challenger, result=feat.result))
                if feat.terms.one_press:
                    await contests.allow_one_press(tx, contest.id)
            await contests.set_posted(tx, contest.id, now)
            scoreboard = await self._scoreboard(tx, await contest_by_id(tx, contest.id))
        try:
            yield scoreboard
        except Exception:
            async with self._database.transaction(feat.user_id) as tx:
                await contests.set_posted(tx, contest.id, contest.posted_at)
            raise

    async def enter(self, contest_id: int, user_id: int, name: str) -> Scoreboard:
        """Deal a player their attempt at a contest, if it is open and they have not had one."""
        async with self._database.transaction(user_id) as tx:
            contest, now = await contest_by_id(tx, contest_id), self._clock()
            own = await contests.contestant(tx, contest_id, user_id)
            if own is None and contest.is_open(now):
                if await erasure.is_spent_in(tx, contest, user_id):
                    raise Refused(Why.CONTEST_ATTEMPT_OVER)
                game_id = await _deal(tx, contest.terms, user_id, now)
                own = Contestant(contest_id, user_id, name, game_id)
                await contests.save_contestant(tx, own)
            elif own and own.name != name:
                await contests.save_contestant(tx, own := replace(own, name=name))
            return (await self._scoreboard(tx, contest))._replace(own=own)

    async def scoreboard(self, contest_id: int, asker: int | None = None) -> Scoreboard:
        async with self._database.transaction(contest_id) as tx:
            return await self._scoreboard(tx, await contest_by_id(tx, contest_id), asker)

    async def _scoreboard(
        self, tx: Transaction, contest: Contest, asker: int | None = None
    ) -> Scoreboard:
        closed = not contest.is_open(self._clock())
        challenger = await contests.challenger(tx, contest.id)
        if contest.terms.rung:
            solved = await contests.roll(tx, contest, _MOST_NAMES, solved=True)
            missed = await contests.roll(tx, contest, _MOST_NAMES, solved=False)
            return Scoreboard(contest, challenger, Table([], 0), closed, None, solved, missed)
        table = await standings.of_contest(tx, contest.id, _TOP, asker, closed=closed)
        return Scoreboard(contest, challenger, table, closed)


def why_closed(contest: Contest) -> Why:
    """The refusal for a closed contest.

    There are two, because a whole deal can still be played by its number, and a puzzle has none.
    """
    return Why.PUZZLE_CONTEST_CLOSED if contest.terms.rung else Why.CONTEST_CLOSED


async def _deal(tx: Transaction, terms: Terms, user_id: int, now: float) -> int:
    if terms.game == BOWLING:
        rack = Bowling.begin(terms.deal)
        return (await lanes.add(tx, user_id, rack, Source.CONTEST, now, private=True)).id
    game = read_game(VARIANTS[terms.game], terms.start or write_cards(shuffled(terms.deal)))
    source = Source.PUZZLE_CONTEST if terms.rung else Source.CONTEST
    saved = await games.add(
        tx, user_id, game, terms.deal, source, now, private=True, grade=terms.grade, rung=terms.rung
    )
    if terms.one_press:
        await games.save(tx, replace(saved, used_one_press=True))
    return saved.id
