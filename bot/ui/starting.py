"""The ways to a new free game: `start`, its question, and the buttons of a finished board."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.rules.typed import read_deal
from bot.rules.variants import VARIANTS, WITH_RESERVE, Variant
from bot.services.dealing import Dealt, Order
from bot.services.errors import GameInProgress, Refused, Why
from bot.services.play import Target, Turn
from bot.services.services import Services
from bot.storage.games import SavedGame, Source
from bot.ui.desk import ButtonHandler
from bot.ui.playing import Playing
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, button_id


class Starting:
    def __init__(self, services: Services, playing: Playing) -> None:
        self._dealing = services.dealing
        self._profiles = services.profiles
        self._playing = playing

    @property
    def buttons(self) -> dict[str, ButtonHandler]:
        return {
            "start": self._confirm,
            "mine": self._mine,
            "new": partial(self._next, Source.RANDOM),
            "winnable": partial(self._next, Source.WINNABLE),
            "replay": partial(self._next, Source.REPLAYED),
            "reserve": partial(self._next, Source.REPLAYED, with_reserve=True),
        }

    async def start(
        self, reply: Reply, variant: Variant, deal: str | None, winnable: bool, private: bool | None
    ) -> None:
        if private is None:
            private = (await self._profiles.of(reply.user_id)).private_start
        order = Order(variant, Source.WINNABLE if winnable else Source.RANDOM, private=private)
        if deal is not None:
            order = replace(order, source=Source.CHOSEN, deal=read_deal(deal))
            if winnable:
                raise Refused(Why.DEAL_AND_WINNABLE)
        if dealt := await self._deal_or_ask(reply, order):
            screen = await self._playing.screen(Turn(dealt.saved))
            await reply.send(screen, private=dealt.saved.private)

    async def _confirm(
        self, reply: Reply, game_id: str, variant: str, source: str, deal: str, private: str
    ) -> None:
        order = Order(VARIANTS[variant], Source(source), int(deal) or None, private == "1")
        if dealt := await self._deal_or_ask(reply, order, int(game_id), confirmed=True):
            screen = await self._playing.screen(Turn(dealt.saved))
            await reply.move_on(screen, private=dealt.saved.private or dealt.repeat)

    async def _next(
        self, source: Source, reply: Reply, game_id: str, _: str, *, with_reserve: bool = False
    ) -> None:
        target = Target(reply.user_id, int(game_id))
        old = await self._playing.play.look(target, even_if_replaced=True)
        if old.source is Source.DAILY:
            raise Refused(Why.ATTEMPT_OVER)
        variant = WITH_RESERVE[old.game.variant.key] if with_reserve else old.game.variant
        private = old.private or old.preferences.private_start
        order = Order(variant, source, old.deal if source is Source.REPLAYED else None, private)
        if dealt := await self._deal_or_ask(reply, order, old.id):
            await self._show(reply, dealt.saved, private=private)

    async def _mine(self, reply: Reply, variant: str) -> None:
        """The presser's own game, in private. It is dealt now if they have none going."""
        order = Order(VARIANTS[variant], Source.RANDOM, private=True)
        await self._show(
            reply, await self._dealing.resume_or_start(reply.user_id, order), private=True
        )

    async def _show(self, reply: Reply, saved: SavedGame, *, private: bool) -> None:
        """On the pressed message, unless that would make a private board public."""
        if private and not reply.on_private_message:
            await reply.send(await self._playing.screen(Turn(saved)))
        else:
            await self._playing.redraw(reply, Turn(saved))

    async def _deal_or_ask(
        self, reply: Reply, order: Order, follows: int | None = None, *, confirmed: bool = False
    ) -> Dealt | None:
        try:
            return await self._dealing.start(reply.user_id, order, follows, confirmed=confirmed)
        except GameInProgress as refusal:
            await reply.send(_question(refusal, order))
            return None


def _question(refusal: GameInProgress, order: Order) -> Screen:
    old, variant = refusal.saved, refusal.saved.game.variant
    wanted = (order.variant.key, order.source, order.deal or 0, int(order.private))
    return Screen(
        f"You have a game of {variant.title} going, with {old.game.position.cleared} of "
        f"{variant.goal} cleared. Leaving it for a new one counts as a loss.",
        [
            [
                Button("Resume", button_id("mine", variant.key), ButtonStyle.primary),
                Button("New game", button_id("start", old.id, *wanted), ButtonStyle.danger),
            ]
        ],
    )
