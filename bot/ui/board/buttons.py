"""What the buttons of a board in play do."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.rules.cards import Card, read_cards
from bot.services.boards import InPlay
from bot.services.errors import GameReplaced, Refused, Why
from bot.services.play import Target, Turn
from bot.services.reviews import Point, Walk
from bot.services.services import Services
from bot.ui import ids
from bot.ui.board.choosing import pointing_elsewhere
from bot.ui.board.modes import MANNERS
from bot.ui.board.review import review_screen
from bot.ui.board.screens import board_for, board_screen, give_up_screen, signed
from bot.ui.board.walk import walk_screen
from bot.ui.desk import Buttons
from bot.ui.edits import Edits
from bot.ui.language import tr
from bot.ui.refusals import refusal_screen
from bot.ui.reply import Reply
from bot.ui.screens import Screen


class BoardButtons:
    def __init__(self, services: Services) -> None:
        self.play = services.play
        self.after_an_ending: list[Callable[[Turn], Awaitable[None]]] = []
        """Called when a game has ended, so that a feature can update its other messages."""
        self.boards = services.boards
        self.profiles = services.profiles
        self._reviews = services.reviews
        self._edits = Edits()

    @property
    def buttons(self) -> Buttons:
        buttons: Buttons = {
            ids.Take: self._take,
            ids.Select: partial(self._card, self.play.select),
            ids.Deselect: partial(self._card, self.play.deselect),
            ids.Undo: partial(self._control, self.play.undo),
            ids.Restart: partial(self._control, self.play.restart),
            ids.GoBack: partial(self._control, self.play.go_back),
            ids.Hint: partial(self._control, self.play.hint),
            ids.Finish: partial(self._control, self.play.finish),
            ids.Resign: partial(self._control, self.play.resign),
            ids.KeepPlaying: partial(self._control, self.play.show),
            ids.ShowResult: partial(self._control, self.play.sum_up),
            ids.GiveUp: partial(self._control, self.play.show, asking=True),
            ids.MakeMove: self._make_move,
            ids.Dismiss: lambda reply, _: self._edits.show(
                reply, Screen(tr("That changed nothing.")), repeat=True
            ),
            ids.Rules: self._rules,
            ids.Review: self._review,
            ids.ReviewPage: self._review,
            ids.ShowSolution: partial(self._walk, self._reviews.solution),
            ids.ShowWhy: partial(self._walk, self._reviews.why),
            ids.TryFrom: self._practise,
        }
        return {kind: partial(_pointing_to_the_ladder, press) for kind, press in buttons.items()}

    async def redraw(self, reply: Reply, turn: Turn, *, asking: bool = False) -> None:
        """Show the board on the pressed message, unless that would make a private board public.

        A private board then gets a new message. With `asking`, the board asks whether the player
        really wants to give up.
        """
        screen = give_up_screen(turn) if asking and not turn.saved.outcome else board_screen(turn)
        if turn.saved.private and not reply.on_private_message:
            await reply.send(screen)
            return
        if not reply.on_private_message:
            screen = signed(screen, turn, reply.user_name)
            self._edits.remember(turn.saved.id, reply)
        await self._edits.show(reply, screen, repeat=turn.repeat)

    async def put_in_place(self, reply: Reply, turn: Turn) -> None:
        """Show a new game where Next or Try again was pressed, guarded against a second tap."""
        if reply.on_private_message:
            await self.play.guard(turn)
        await self.redraw(reply, turn)

    async def send(
        self, reply: Reply, turn: Turn, *, private: bool, beside: InPlay | None = None
    ) -> None:
        """Send the board as a new message. With `beside`, it mentions the player's other boards."""
        screen = board_for(turn, reply.user_name, private=private)
        if beside:
            screen = pointing_elsewhere(screen, beside, beside.to_show)
        if not await reply.send(screen, private=private) and not reply.interaction.message:
            self._edits.remember(turn.saved.id, reply)

    async def answer_typed(self, reply: Reply, turn: Turn) -> None:
        """Answer a typed command with a private board, so that typing does not flood a channel."""
        await reply.send(board_screen(turn))
        await self._tell_others(reply, turn, typed=True)

    async def _card(
        self, act: Callable[[Target, Card], Awaitable[Turn]], reply: Reply, pressed: ids.OnCard
    ) -> None:
        await self._answer(reply, act(Target(reply.user_id, pressed.game), pressed.card))

    async def _control(
        self,
        act: Callable[[Target], Awaitable[Turn]],
        reply: Reply,
        pressed: ids.Control,
        *,
        asking: bool = False,
    ) -> None:
        target = Target(reply.user_id, pressed.game, pressed.revision)
        await self._answer(reply, act(target), asking=asking)

    async def _answer(self, reply: Reply, act: Awaitable[Turn], *, asking: bool = False) -> None:
        try:
            turn = await act
        except GameReplaced as refusal:
            # The new game may be on its way to this same message. `repeat` keeps the refusal from
            # overwriting it.
            await self._edits.show(reply, refusal_screen(refusal), repeat=True)
        else:
            await self.redraw(reply, turn, asking=asking)
            await self._tell_others(reply, turn)

    async def _tell_others(self, reply: Reply, turn: Turn, *, typed: bool = False) -> None:
        if not turn.saved.private and (typed or reply.on_private_message):
            public = board_for(turn, reply.user_name, private=False)
            await self._edits.catch_up(turn.saved.id, public)
        for listener in self.after_an_ending if turn.saved.outcome else ():
            await listener(turn)

    async def _take(self, reply: Reply, pressed: ids.Take) -> None:
        await self._control(
            partial(self.play.take, cards=read_cards(pressed.cards)), reply, pressed
        )

    async def _make_move(self, reply: Reply, pressed: ids.MakeMove) -> None:
        await self._control(partial(self.play.pick, text=pressed.cards), reply, pressed)

    async def _rules(self, reply: Reply, pressed: ids.Rules) -> None:
        turn = Turn(await self.play.glance(pressed.game))
        await reply.send(MANNERS[turn.mode].rules(turn))

    async def _review(self, reply: Reply, pressed: ids.Review | ids.ReviewPage) -> None:
        again = isinstance(pressed, ids.ReviewPage)
        reviewed = await self._reviews.of(Target(reply.user_id, pressed.game), again=again)
        if isinstance(pressed, ids.ReviewPage):
            await self._edits.show(reply, review_screen(reviewed, pressed.page))
        else:
            await reply.send(review_screen(reviewed))

    async def _walk(
        self, find: Callable[[Target, Point], Awaitable[Walk]], reply: Reply, at: ids.AtStep
    ) -> None:
        walk = await find(Target(reply.user_id, at.game), Point(at.try_number, at.moves))
        await self._edits.show(reply, walk_screen(walk, at))

    async def _practise(self, reply: Reply, at: ids.TryFrom) -> None:
        """Start practising a position. From a review, use a new message, so the review stays."""
        point = Point(at.try_number, at.moves)
        turn = await self._reviews.practise(Target(reply.user_id, at.game), point)
        if reply.beside(ids.ReviewPage):
            await reply.send(board_screen(turn))
        else:
            await self.put_in_place(reply, turn)


async def _pointing_to_the_ladder(
    press: Callable[[Reply, Any], Awaitable[None]], reply: Reply, pressed: ids.ButtonId
) -> None:
    """Handle a press, and if its game was an erased short puzzle, refuse with the puzzle's wording.

    Once a game is erased, only the buttons on its message tell that it was a short puzzle.
    """
    try:
        await press(reply, pressed)
    except Refused as refusal:
        clues = [reply.beside(ids.Take), reply.beside(ids.OpenLadder)]
        if refusal.why is Why.GAME_ERASED and any(clues):
            raise Refused(Why.PUZZLE_ERASED) from None
        raise
