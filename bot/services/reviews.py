"""Looking back on one of a player's own games: its review, its lines, and practice from it."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.lines import downfall, solution
from bot.rules.misses import miss_in, shortest_solution
from bot.rules.position import Move
from bot.rules.review import TRIES, Review, review
from bot.rules.solver import solve
from bot.services.clock import Clock
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.modes.five import FiveEntry, ReplayEntry
from bot.services.play import Target, Turn, owned
from bot.services.practice import try_from
from bot.services.runs import replay_at
from bot.services.searches import Searches
from bot.storage import games
from bot.storage.games import SavedGame
from bot.storage.transactions import Database, Transaction


class Reviewed(NamedTuple):
    turn: Turn
    review: Review

    @property
    def first_try(self) -> int:
        """The number of the first try in the review."""
        return self.turn.saved.last_try - len(self.review.tries) + 1


class Point(NamedTuple):
    """A position in a game's past."""

    try_number: int
    moves: int
    """How many moves had been made in that try."""


class Walk(NamedTuple):
    """Moves to step through."""

    turn: Turn
    start: Game
    line: tuple[Move, ...]


class Reviews:
    def __init__(self, database: Database, clock: Clock, searches: Searches) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches

    async def of(self, target: Target, *, again: bool = False) -> Reviewed:
        """Review a game's last few tries.

        `again` is for turning the page of an open review. That works even if the player has since
        begun another try, which the review leaves out.
        """
        async with self._database.transaction() as tx:
            turn = await self._past(tx, target, again=again)
        if not (tries := turn.saved.tries[-TRIES:])[-1].moves:
            raise Refused(Why.NOTHING_TO_REVIEW)
        return Reviewed(turn, await self._searches.study(target.user_id, review, tries))

    async def why(self, target: Target, point: Point) -> Walk:
        """The moves that show why the move made at `point` lost."""
        async with self._database.transaction() as tx:
            turn = await self._past(tx, target, again=True, a_miss=True)
        start = _try(turn.saved, point).rewound(point.moves + 1)
        return Walk(turn, start, await self._searches.study(target.user_id, downfall, start))

    async def solution(self, target: Target, point: Point) -> Walk:
        """A win from `point`. A short puzzle's win is given whole, with the moves up to there."""
        async with self._database.transaction() as tx:
            turn = await self._past(tx, target)
        whole = _try(turn.saved, point)
        start, made = whole.rewound(point.moves), sum(whole.moves[point.moves :][:1], ())
        if turn.mode.short:
            lost = len(whole.moves) == point.moves + 1 and not solve(whole.position).won
            rest = shortest_solution(start.position, miss_in(whole).right if lost else ())
            start, line = whole.rewound(0), (*start.moves, *rest)
        else:
            line = await self._searches.study(target.user_id, solution, (start.position, made))
        if not line:
            raise Refused(Why.NO_SOLUTION)
        async with self._database.transaction(target.user_id) as tx:
            await _count_assist(tx, (await self._past(tx, target)).saved, line[0], self._clock())
        return Walk(turn, start, line)

    async def practise(self, target: Target, point: Point) -> Turn:
        async with self._database.transaction(target.user_id) as tx:
            saved = await owned(tx, target)
            mode, now = mode_of(saved.source), self._clock()
            if not (mode.counts or saved.outcome):  # A double tap.
                return Turn(saved, repeat=True, entry=await mode.entry(tx, saved, now))
            turn = await self._past(tx, target)
            if isinstance(entry := turn.entry, FiveEntry | ReplayEntry):
                return await replay_at(tx, entry.challenge, entry.place, target.user_id, now)
            whole = _try(turn.saved, point)
            await _count_assist(tx, turn.saved, sum(whole.moves[:1], ()), now)
            game = Game.begin(whole.rewound(point.moves).position)
            return await try_from(tx, target.user_id, game, now, turn.saved.rung)

    async def _past(
        self, tx: Transaction, target: Target, *, again: bool = False, a_miss: bool = False
    ) -> Turn:
        """Load a game to look back on, or refuse if it is too soon.

        A free game must have ended, and an attempt must be past being ranked. With `a_miss`, a
        short puzzle need only have ended: it has had its one try, so why it was lost gives nothing
        away.
        """
        saved = await owned(tx, target)
        mode = mode_of(saved.source)
        entry = await mode.entry(tx, saved, self._clock())
        if entry and not (entry.reviewable or (a_miss and mode.short and saved.outcome)):
            raise Refused(Why.DAILY_STILL_OPEN)
        if not (saved.outcome or (entry and mode.counts)):
            if not (again and saved.earlier_tries):
                raise Refused(Why.REVIEW_TOO_SOON)
            saved = replace(saved, backing=True)
        return Turn(saved, entry=entry)


def _try(saved: SavedGame, point: Point) -> Game:
    ago = saved.last_try - point.try_number
    if not 0 <= ago < len(tries := saved.tries):
        raise Refused(Why.GAME_ERASED)
    return tries[-1 - ago]


async def _count_assist(tx: Transaction, saved: SavedGame, shown: Move, now: float) -> None:
    """Count help from a review as an assist on a stuck free game, which an undo could still win.

    Like a hint, the help counts only once in a position.
    """
    if saved.free and saved.outcome == "stuck" and not saved.hint:
        await games.save(tx, replace(saved, assists=saved.assists + 1, hint=shown), played_at=now)
