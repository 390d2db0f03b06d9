"""Starting a free game: `start`, the question about leaving a game, and the buttons that deal."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.rules.game import Game
from bot.rules.grades import Grade
from bot.rules.typed import read_deal
from bot.rules.variants import OPEN_ELEVENS, WITH_RESERVE, Variant
from bot.services.dealing import Dealt, Order
from bot.services.errors import GameInProgress, Refused, Why
from bot.services.modes import mode_of
from bot.services.play import Target, Turn
from bot.services.services import Services
from bot.storage.games import Source
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.privacy import starts_in_private
from bot.ui.board.screens import board_for, board_screen
from bot.ui.desk import Buttons
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.servers import require_writing, server_of
from bot.ui.words import title


class Starting:
    def __init__(self, services: Services, playing: BoardButtons) -> None:
        self._dealing = services.dealing
        self._profiles = services.profiles
        self._calendar = services.calendar
        self._daily = services.daily
        self._playing = playing

    @property
    def buttons(self) -> Buttons:
        return {
            ids.Start: self._confirm,
            ids.StartGraded: self._confirm,
            ids.ReplayDay: self._replay_day,
            ids.Deal: self._from_help,
            ids.MyGame: self._mine,
            ids.NewGame: partial(self._next, Source.RANDOM),
            ids.Winnable: partial(self._next, Source.WINNABLE),
            ids.Replay: partial(self._next, Source.REPLAYED),
            ids.WithReserve: partial(self._next, Source.REPLAYED, with_reserve=True),
        }

    async def start(
        self, reply: Reply, variant: Variant, deal: str | None, winnable: bool, private: bool | None
    ) -> None:
        private = await starts_in_private(reply, self._profiles, private)
        order = Order(variant, Source.WINNABLE if winnable else Source.RANDOM, private=private)
        if deal is not None:
            order = replace(order, source=Source.CHOSEN, deal=read_deal(deal))
            if winnable:
                raise Refused(Why.DEAL_AND_WINNABLE)
        await self._deal(reply, order)

    async def puzzle(self, reply: Reply, grade: Grade | None) -> None:
        private = await starts_in_private(reply, self._profiles)
        grade = grade or await self._dealing.usual_grade(reply.user_id)
        await self._deal(reply, Order(OPEN_ELEVENS, Source.PUZZLE, None, private, grade))

    async def _from_help(self, reply: Reply, pressed: ids.Deal) -> None:
        """Deal the game that was picked in the help. The board is private, as the help is."""
        order = Order(pressed.variant, Source.RANDOM, private=True)
        if pressed.variant == OPEN_ELEVENS:
            grade = await self._dealing.usual_grade(reply.user_id)
            order = replace(order, source=Source.PUZZLE, grade=grade)
        await self._deal(reply, order)

    async def _replay_day(self, reply: Reply, pressed: ids.ReplayDay) -> None:
        day = await self._calendar.closed(server_of(reply.interaction), pressed.number)
        if turn := await self._daily.replay(reply.user_id, day.id, 0):
            await reply.send(board_screen(turn))
            return
        game = Game.replay(day.variant, day.deck)
        await self._deal(
            reply, Order(day.variant, Source.REPLAYED, day.deal, True, day.grade, game)
        )

    async def _deal(self, reply: Reply, order: Order) -> None:
        reply.expect(private=order.private)
        if dealt := await self._deal_or_ask(reply, order):
            await self._playing.send(reply, dealt.turn, private=dealt.saved.private)

    async def _confirm(self, reply: Reply, pressed: ids.Start) -> None:
        if not pressed.private:
            require_writing(reply.interaction, "elevens start")
        grade = pressed.grade if isinstance(pressed, ids.StartGraded) else None
        order = Order(pressed.variant, pressed.source, pressed.deal or None, pressed.private, grade)
        if dealt := await self._deal_or_ask(reply, order, pressed.game, confirmed=True):
            private = dealt.saved.private or dealt.repeat
            await reply.move_on(
                board_for(dealt.turn, reply.user_name, private=private), private=private
            )

    async def _next(
        self, source: Source, reply: Reply, pressed: ids.Control, *, with_reserve: bool = False
    ) -> None:
        target = Target(reply.user_id, pressed.game)
        old = await self._playing.play.look(target, even_if_replaced=True)
        if not mode_of(old.source).open_deal:
            raise Refused(Why.ATTEMPT_OVER)
        variant = WITH_RESERVE[old.game.variant.key] if with_reserve else old.game.variant
        private = old.private or old.preferences.private_start
        if source is Source.REPLAYED:
            order = Order(variant, source, old.deal, private, old.grade, old.game)
        else:
            order = Order(variant, Source.PUZZLE if old.grade else source, None, private, old.grade)
        if dealt := await self._deal_or_ask(reply, order, old.id):
            await self._show(reply, dealt.turn, private=private)

    async def _mine(self, reply: Reply, pressed: ids.MyGame) -> None:
        """Show the presser's own game in private. If they have none going, deal one."""
        # The button is Resume in the question about leaving a game, so show that same game.
        if asked := reply.beside(ids.Start):
            turn = await self._playing.play.show(Target(reply.user_id, asked.game))
        else:
            order = Order(pressed.variant, Source.RANDOM, private=True)
            turn = (await self._dealing.resume(reply.user_id, order)).turn
        await self._show(reply, turn, private=True)

    async def _show(self, reply: Reply, turn: Turn, *, private: bool) -> None:
        if private and not reply.on_private_message:
            await reply.send(board_screen(turn))
        else:
            await self._playing.redraw(reply, turn)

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
    question = tr(
        "You have a game of {game} going, with {cards} of {goal} cleared. "
        "Leaving it for a new one counts as a loss.",
        game=title(variant),
        cards=old.game.position.cleared,
        goal=old.game.position.goal,
    )
    terms = (old.id, order.variant, order.source, order.deal or 0, order.private)
    wanted = ids.StartGraded(*terms, order.grade) if order.grade else ids.Start(*terms)
    answers = [
        Button(tr("Resume"), ids.MyGame(variant), ButtonStyle.primary),
        Button(tr("New game"), wanted, ButtonStyle.danger),
    ]
    return Screen(question, [answers])
