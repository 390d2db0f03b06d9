"""Starting a free game."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.rules.dealer import find_deal, lasts, winnable
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import Variant
from bot.services.clock import Clock
from bot.services.errors import GameInProgress
from bot.services.thinking import think
from bot.storage import games
from bot.storage.database import Database
from bot.storage.games import SavedGame, Source


@dataclass(frozen=True)
class Order:
    variant: Variant
    source: Source
    deal: int | None = None
    private: bool = False

    def is_met_by(self, saved: SavedGame) -> bool:
        kind = (saved.game.variant, saved.source, saved.private)
        return kind == (self.variant, self.source, self.private) and self.deal in (None, saved.deal)


class Dealt(NamedTuple):
    saved: SavedGame
    repeat: bool
    """The same button has dealt this game already."""


class Dealing:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def start(
        self, user_id: int, order: Order, follows: int | None = None, *, confirmed: bool = False
    ) -> Dealt:
        """Deal in place of the free game, unless that would throw moves away unasked.

        A button names the game that the new one `follows`. If `confirmed`, that game may go.
        """

        def keeps(old: SavedGame) -> bool:
            if follows and old.follows == follows and order.is_met_by(old):
                return True
            if old.game.moves and not (confirmed and old.id == follows):
                raise GameInProgress(old)
            return False

        return await self._deal(user_id, order, keeps, follows)

    async def resume_or_start(self, user_id: int, order: Order) -> SavedGame:
        return (await self._deal(user_id, order, keeps=lambda _: True)).saved

    async def _deal(
        self,
        user_id: int,
        order: Order,
        keeps: Callable[[SavedGame], bool],
        follows: int | None = None,
    ) -> Dealt:
        """`keeps` says whether an unfinished free game stays."""
        standard = winnable if order.source is Source.WINNABLE else lasts
        deal = order.deal
        if deal is None:
            deal = await think(user_id, find_deal, order.variant, standard, Random())
        game = Game.replay(order.variant, shuffled(deal))
        async with self._database.transaction() as tx:
            now = self._clock()
            if old := await games.free_game(tx, user_id):
                if not old.outcome and keeps(old):
                    return Dealt(old, repeat=True)
                await games.retire(tx, old.id, now)
            saved = await games.add(
                tx, user_id, game, deal, order.source, now, private=order.private, follows=follows
            )
        return Dealt(saved, repeat=False)
