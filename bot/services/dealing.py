"""Starting a free game."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.rules.dealer import Standard, careful_play_wins, lasts, winnable
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.grades import Grade, grade_of
from bot.rules.position import lay_out
from bot.rules.solver import Verdict, verdict
from bot.rules.variants import OPEN_ELEVENS, Variant
from bot.services.clock import Clock
from bot.services.errors import GameInProgress
from bot.services.play import Turn
from bot.services.searches import PUZZLES, Searches
from bot.services.stock import Stock
from bot.storage import games
from bot.storage.games import SavedGame, Source
from bot.storage.transactions import Database, Transaction

GENTLE_DEALS = 3
"""This many of a player's first random deals are picked so that they can be won."""


@dataclass(frozen=True)
class Order:
    variant: Variant
    source: Source
    deal: int | None = None
    private: bool = False
    grade: Grade | None = None
    cards_of: Game | None = field(default=None, compare=False)
    """When a game is replayed, the game whose cards to deal. Otherwise `deal` gives the cards."""

    def is_met_by(self, saved: SavedGame) -> bool:
        deal = saved.deal if self.deal else None
        return self == Order(saved.game.variant, saved.source, deal, saved.private, saved.grade)


class Dealt(NamedTuple):
    saved: SavedGame
    repeat: bool
    """Nothing was dealt: `saved` is the game that the player already had."""
    verdict: Verdict | None = None

    @property
    def turn(self) -> Turn:
        return Turn(self.saved, verdict=self.verdict)


class Dealing:
    def __init__(self, database: Database, clock: Clock, searches: Searches | None = None) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()
        self.stock = Stock(self._searches)

    async def start(
        self, user_id: int, order: Order, follows: int | None = None, *, confirmed: bool = False
    ) -> Dealt:
        """Deal a new game in place of the player's free game.

        `follows` is the id of the game whose button was pressed. If the free game is under way,
        this raises GameInProgress, unless it is that game and the player has `confirmed` leaving
        it.
        """
        if order.source is Source.CHOSEN and order.deal and order.variant == OPEN_ELEVENS:
            dealt = lay_out(order.variant, shuffled(order.deal))
            order = replace(
                order, grade=await self._searches.study(user_id, grade_of, dealt, PUZZLES)
            )

        def keeps(old: SavedGame) -> bool:
            if old.outcome:
                return False
            if follows and old.follows == follows and order.is_met_by(old) and not old.begun:
                return True
            if old.begun and not (confirmed and old.id == follows):
                raise GameInProgress(old)
            return False

        return await self._deal(user_id, order, keeps, follows)

    async def usual_grade(self, user_id: int) -> Grade:
        async with self._database.transaction() as tx:
            return await games.last_grade(tx, user_id) or Grade.EASY

    async def resume(self, user_id: int, order: Order) -> Dealt:
        """Return the free game if it is unfinished or an undo could revive it, or else deal one."""
        return await self._deal(user_id, order, keeps=_can_go_on)

    async def _deal(
        self,
        user_id: int,
        order: Order,
        keeps: Callable[[SavedGame], bool],
        follows: int | None = None,
    ) -> Dealt:
        """Deal the order, unless `keeps` says that the player's free game stays.

        `keeps` is asked before any search for a deal, and again after it.
        """
        async with self._database.transaction(user_id) as tx:
            old = await games.free_game(tx, user_id)
            if old and keeps(old):
                dealt = Dealt(old, repeat=True)
            elif order.deal:
                dealt = Dealt(await self._replace(tx, old, user_id, order, follows), repeat=False)
            else:
                dealt = None
                seasoned = await games.has_begun(tx, user_id, Source.RANDOM, GENTLE_DEALS)
        if dealt is None:
            deal = await self._find(user_id, order, seasoned)
            return await self._deal(user_id, replace(order, deal=deal), keeps, follows)
        if dealt.saved.outcome:
            found = await self._searches.study(user_id, verdict, dealt.saved.game)
            return dealt._replace(verdict=found)
        return dealt

    async def _find(self, user_id: int, order: Order, seasoned: bool) -> int:
        if order.grade:
            return await self.stock.take(order.variant, order.grade, user_id)
        standard: Standard = winnable
        if order.source is Source.RANDOM and seasoned:
            standard = lasts
        elif order.source is Source.RANDOM and order.variant.suits_matter:
            standard = careful_play_wins  # The method in Rules must win a newcomer's deals.
        return await self._searches.deal(order.variant, standard, asker=user_id)

    async def _replace(
        self,
        tx: Transaction,
        old: SavedGame | None,
        user_id: int,
        order: Order,
        follows: int | None,
    ) -> SavedGame:
        assert order.deal
        dealt = order.cards_of or Game.replay(order.variant, shuffled(order.deal))
        game, now = dealt.again(variant=order.variant), self._clock()
        if old:
            await games.retire(tx, old.id, now)
        return await games.add(
            tx,
            user_id,
            game,
            order.deal,
            order.source,
            now,
            private=order.private,
            follows=follows,
            grade=order.grade,
        )


def _can_go_on(saved: SavedGame) -> bool:
    return not saved.outcome or (saved.outcome == "stuck" and saved.begun)
