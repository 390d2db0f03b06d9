"""Released methods that the bot no longer uses.

When the module of one of these classes is imported, the methods here are put on the live class of
the same name. So this file imports nothing of the bot's until a method is called.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.rules.variants import Variant
    from bot.services.dealing import Order
    from bot.storage.games import SavedGame, Source


class Play:
    async def kind_of(self: Any, game_id: int) -> tuple[Variant, Source]:
        saved = await self.glance(game_id)
        return saved.game.variant, saved.source


class Dealing:
    async def resume_or_start(self: Any, user_id: int, order: Order) -> SavedGame:
        saved: SavedGame = (await self.resume(user_id, order)).saved
        return saved


class Daily:
    async def remove(self: Any, server_id: int, user_id: int) -> None:
        from bot.services.daily.moderation import Moderation

        await Moderation(self._database, self._calendar).hide(server_id, user_id, "today")


class Calendar:
    async def choose_game(
        self: Any, server_id: int, variant: Variant | None, *, five: bool = False
    ) -> None:
        await self.play_next(server_id, "five" if five else variant.key if variant else "week")

    async def play_the_week(self: Any, server_id: int) -> None:
        await self.play_next(server_id, "week")


class Attempt:
    @property
    def won(self: Any) -> bool:
        from bot.services.daily.formats import format_of

        return format_of(self.challenge).won(self)


RETIRED: dict[str, type] = {
    "bot.services.daily.attempts": Daily,
    "bot.services.daily.calendar": Calendar,
    "bot.services.dealing": Dealing,
    "bot.services.play": Play,
    "bot.storage.attempts": Attempt,
}
