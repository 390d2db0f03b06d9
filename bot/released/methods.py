"""Released methods that the bot no longer uses.

When the module of one of these classes is imported, the methods here are put on the live class of
the same name. So this file imports nothing of the bot's until a method is called.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Collection

    from bot.released.post import Post
    from bot.rules.variants import Variant
    from bot.services.boards import Command, InPlay
    from bot.services.dealing import Order
    from bot.services.membership import Membership
    from bot.services.play import Target
    from bot.storage.challenges import Challenge
    from bot.storage.games import SavedGame, Source
    from bot.storage.lanes import Lane
    from bot.storage.shards import Shards
    from bot.ui.reply import Reply


class Play:
    async def kind_of(self: Any, game_id: int) -> tuple[Variant, Source]:
        saved = await self.glance(game_id)
        return saved.game.variant, saved.source

    async def unfinished(self: Any, user_id: int) -> SavedGame | None:
        own = (await _in_play(self, user_id, "elevens")).own
        return own.saved if own and own.saved.outcome in (None, "stuck") else None

    async def elsewhere(self: Any, user_id: int) -> SavedGame | None:
        boards = (await _in_play(self, user_id, "elevens")).in_doubt
        return next((board.saved for board in boards if not board.saved.free), None)


class Alley:
    async def in_doubt(self: Any, user_id: int) -> list[Lane]:
        lanes: list[Lane] = (await _in_play(self, user_id, "bowling")).in_doubt
        return lanes if lanes and not lanes[0].free else []


class Ladder:
    async def target(self: Any, user_id: int) -> Target:
        return _target(await _in_play(self, user_id, "ladder"), "NO_PUZZLE")


class Dealing:
    async def resume_or_start(self: Any, user_id: int, order: Order) -> SavedGame:
        saved: SavedGame = (await self.resume(user_id, order)).saved
        return saved


class Daily:
    async def target(self: Any, server_id: int, user_id: int) -> Target:
        return _target(await _in_play(self, user_id, "daily", server_id), "NO_ATTEMPT")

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


class Posting:
    async def compose(self: Any, challenge: Challenge) -> Post:
        from bot.released.post import from_draft
        from bot.services.daily.summaries import of_a_deal

        draft = await self.draft(challenge)
        async with self._database.transaction() as tx:
            return from_draft(draft, (await of_a_deal(tx, challenge, draft.today.table)).leaders)

    async def joined(self: Any, server_id: int) -> bool:
        return await _membership(self).joined(server_id)

    async def present(self: Any) -> set[int]:
        return await _membership(self).present()

    async def left(self: Any, server_id: int) -> None:
        await _membership(self).left(server_id)

    async def reconcile(
        self: Any, server_ids: Collection[int], shards: Shards | None = None
    ) -> None:
        await _membership(self).reconcile(server_ids, *filter(None, [shards]))


class BoardButtons:
    async def pick(self: Any, reply: Reply, in_play: InPlay, text: str) -> None:
        from bot.ui.board.typed import pick_typed

        await pick_typed(self, reply, in_play, text)

    def suggestions(self: Any, target_of: Any) -> Any:
        from bot.ui.board.typed import suggestions

        return suggestions(self, target_of)


class Attempt:
    @property
    def won(self: Any) -> bool:
        from bot.services.daily.formats import format_of

        return format_of(self.challenge).won(self)


async def _in_play(service: Any, user_id: int, command: Command, league_id: int = 0) -> Any:
    from bot.services.boards import Boards

    return await Boards(service._database, service._clock).of(user_id, command, league_id)


def _membership(posting: Any) -> Membership:
    from bot.services.membership import Membership

    return Membership(posting._database, posting._clock)


def _target(in_play: Any, why_not: str) -> Target:
    from bot.services.errors import Refused, Why
    from bot.services.play import Target

    if (board := in_play.to_type_on) is None:
        raise Refused(Why[why_not])
    return Target(board.saved.user_id, board.saved.id)


RETIRED: dict[str, type] = {
    "bot.services.bowling": Alley,
    "bot.services.ladder.ladder": Ladder,
    "bot.services.daily.attempts": Daily,
    "bot.services.daily.calendar": Calendar,
    "bot.services.daily.posting": Posting,
    "bot.services.dealing": Dealing,
    "bot.services.play": Play,
    "bot.storage.attempts": Attempt,
    "bot.ui.board.buttons": BoardButtons,
}
