"""A daily's format is a whole deal or a set of puzzles. Here is all that differs between them.

A move is scored by the mode of its game: `modes/scoring.py` for a deal, `modes/five.py` for a set.
"""

from abc import ABC, abstractmethod
from secrets import randbelow
from typing import ClassVar, NamedTuple

from bot.rules.cards import Cards
from bot.rules.dealer import SECRET_DEALS
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.services.daily.summaries import Summary, of_a_deal, of_a_set
from bot.services.daily.week import Plan
from bot.services.modes.five import PUZZLE_WORTH
from bot.services.modes.scoring import WORTH
from bot.services.play import Target, Turn, owned
from bot.services.runs import next_puzzle, replay_at, run_of
from bot.services.searches import Queue, Searches
from bot.services.stock import PuzzleStock
from bot.storage import games, upcoming
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame, Source
from bot.storage.standings import Table
from bot.storage.transactions import Transaction


class Found(NamedTuple):
    """The cards for one daily."""

    deal: int
    """The deal's number. A set of puzzles gets a secret random number, for `identity.mark_of`."""
    deck: Cards = ()
    puzzles: tuple[str, ...] = ()


class Format(ABC):
    most_named: ClassVar[int] = 60
    """How many of a day's players its post can name, if their names leave room."""

    @abstractmethod
    def worth(self, challenge: Challenge) -> int:
        """The most points that an attempt can earn."""

    @abstractmethod
    def won(self, attempt: Attempt) -> bool: ...

    @abstractmethod
    async def summary(self, tx: Transaction, challenge: Challenge, table: Table) -> Summary: ...

    @abstractmethod
    async def find(
        self, plan: Plan, searches: Searches, stock: PuzzleStock, queue: Queue
    ) -> Found: ...

    @abstractmethod
    async def found_ahead(self, tx: Transaction, league_id: int, plan: Plan) -> Found | None: ...

    @abstractmethod
    async def game_to_play(
        self, tx: Transaction, challenge: Challenge, user_id: int, begun: Attempt | None, now: float
    ) -> SavedGame:
        """The game with which a player begins their attempt, or goes on with it."""

    @abstractmethod
    async def game_ids(self, tx: Transaction, attempt: Attempt) -> tuple[int, ...]:
        """The games that the attempt has opened, in order."""

    @abstractmethod
    async def can_go_on(self, tx: Transaction, attempt: Attempt) -> bool: ...

    @abstractmethod
    async def replay(
        self, tx: Transaction, challenge: Challenge, place: int, user_id: int, now: float
    ) -> Turn | None:
        """Reopen a closed daily, unranked. None for a whole deal, which replays as a free game."""


class _WholeDeal(Format):
    def worth(self, challenge: Challenge) -> int:
        return WORTH[challenge.grade]

    def won(self, attempt: Attempt) -> bool:
        return attempt.result.cleared >= attempt.challenge.variant.goal

    async def summary(self, tx: Transaction, challenge: Challenge, table: Table) -> Summary:
        return await of_a_deal(tx, challenge, table)

    async def find(self, plan: Plan, searches: Searches, stock: PuzzleStock, queue: Queue) -> Found:
        deal = await searches.deal(plan.variant, plan.standard, SECRET_DEALS, queue)
        return Found(deal, shuffled(deal))

    async def found_ahead(self, tx: Transaction, league_id: int, plan: Plan) -> Found | None:
        deal = await upcoming.deal_for(tx, league_id, plan.variant, plan.grade)
        return Found(deal, shuffled(deal)) if deal else None

    async def game_to_play(
        self, tx: Transaction, challenge: Challenge, user_id: int, begun: Attempt | None, now: float
    ) -> SavedGame:
        if begun:
            return await owned(tx, Target(user_id, begun.game_id))
        game, deal = Game.replay(challenge.variant, challenge.deck), challenge.deal
        return await games.add(
            tx, user_id, game, deal, Source.DAILY, now, private=True, grade=challenge.grade
        )

    async def game_ids(self, tx: Transaction, attempt: Attempt) -> tuple[int, ...]:
        return (attempt.game_id,)

    async def can_go_on(self, tx: Transaction, attempt: Attempt) -> bool:
        saved = await owned(tx, Target(attempt.user_id, attempt.game_id))
        return saved.outcome in (None, "stuck")

    async def replay(
        self, tx: Transaction, challenge: Challenge, place: int, user_id: int, now: float
    ) -> None:
        return None


class _PuzzleSet(Format):
    def worth(self, challenge: Challenge) -> int:
        return PUZZLE_WORTH * len(challenge.puzzles)

    def won(self, attempt: Attempt) -> bool:
        return attempt.result.cleared == len(attempt.challenge.puzzles)

    async def summary(self, tx: Transaction, challenge: Challenge, table: Table) -> Summary:
        return await of_a_set(tx, challenge, table)

    async def find(self, plan: Plan, searches: Searches, stock: PuzzleStock, queue: Queue) -> Found:
        return Found(_secret(), puzzles=await stock.take_set(plan.rungs, queue))

    async def found_ahead(self, tx: Transaction, league_id: int, plan: Plan) -> Found | None:
        puzzles = await upcoming.puzzles_for(tx, league_id, plan.rungs)
        return Found(_secret(), puzzles=puzzles) if puzzles else None

    async def game_to_play(
        self, tx: Transaction, challenge: Challenge, user_id: int, begun: Attempt | None, now: float
    ) -> SavedGame:
        return await next_puzzle(tx, challenge, user_id, now)

    async def game_ids(self, tx: Transaction, attempt: Attempt) -> tuple[int, ...]:
        return (await run_of(tx, attempt.challenge, attempt.user_id)).game_ids

    async def can_go_on(self, tx: Transaction, attempt: Attempt) -> bool:
        return attempt.puzzles_left > 0

    async def replay(
        self, tx: Transaction, challenge: Challenge, place: int, user_id: int, now: float
    ) -> Turn:
        return await replay_at(tx, challenge, place, user_id, now)


WHOLE_DEAL, PUZZLE_SET = _WholeDeal(), _PuzzleSet()


def format_of(daily: Challenge | Plan) -> Format:
    return PUZZLE_SET if daily.rungs else WHOLE_DEAL


def _secret() -> int:
    return SECRET_DEALS.start + randbelow(SECRET_DEALS.stop - SECRET_DEALS.start)
