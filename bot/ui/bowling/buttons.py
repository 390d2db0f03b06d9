"""What the buttons of a lane do. A lane is one saved game of Bowling Solitaire."""

from collections.abc import Awaitable, Callable

from bot.services.boards import InPlay
from bot.services.bowling import Bowled
from bot.services.errors import LaneInProgress
from bot.services.services import Services
from bot.ui import ids
from bot.ui.board.choosing import pointing_elsewhere
from bot.ui.bowling.screens import lane_screen, leaving_question, rules_screen
from bot.ui.desk import Buttons
from bot.ui.edits import Edits
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import require_writing
from bot.ui.vocabulary import vocabulary

END = "end"


class AlleyButtons:
    def __init__(self, services: Services) -> None:
        self.after_an_ending: list[Callable[[Bowled], Awaitable[None]]] = []
        """Called when a game has ended, so that a feature can update its other messages."""
        self._alley = services.alley
        self._edits = Edits()

    @property
    def buttons(self) -> Buttons:
        return {
            ids.Bowl: self._bowl,
            ids.ReleasePin: self._release,
            ids.EndBall: self._end_ball,
            ids.BowlAgain: self._again,
            ids.LeaveLane: self._leave,
            ids.MyLane: self._mine,
            ids.ResignLane: self._resign,
            ids.GiveUpLane: self._show,
            ids.KeepBowling: self._show,
            ids.MakeThrow: self._make_throw,
            ids.BowlingRules: self._rules,
        }

    async def start_or_ask(
        self, reply: Reply, deal: int | None, private: bool, leaving: int | None = None
    ) -> Bowled | None:
        try:
            return await self._alley.start(reply.user_id, deal, private=private, leaving=leaving)
        except LaneInProgress as refusal:
            await reply.send(leaving_question(refusal.lane, deal, private))
            return None

    async def send(
        self, reply: Reply, bowled: Bowled, *, private: bool, beside: InPlay | None = None
    ) -> None:
        screen = lane_for(reply, bowled, private)
        if beside:
            screen = pointing_elsewhere(screen, beside, beside.to_show)
        if not await reply.send(screen, private=private):
            self._edits.remember(bowled.lane.id, reply)

    async def throw(self, reply: Reply, text: str, lane_id: int | None) -> None:
        if text == END:
            bowled = await self._alley.end_ball(reply.user_id, lane_id)
        else:
            bowled = await self._alley.pick(reply.user_id, text, vocabulary(), lane_id)
        await self._redraw(reply, bowled)

    async def resign(self, reply: Reply, lane_id: int | None = None) -> None:
        await self._redraw(reply, await self._alley.resign(reply.user_id, lane_id))

    async def _resign(self, reply: Reply, pressed: ids.ResignLane) -> None:
        await self.resign(reply, pressed.lane)

    async def _show(self, reply: Reply, pressed: ids.GiveUpLane | ids.KeepBowling) -> None:
        bowled = await self._alley.show(reply.user_id, pressed.lane)
        name = None if reply.on_private_message else reply.user_name
        asking = isinstance(pressed, ids.GiveUpLane)
        await self._edits.show(reply, lane_screen(bowled, name, asking=asking))

    async def _make_throw(self, reply: Reply, pressed: ids.MakeThrow) -> None:
        if (await self._alley.look(reply.user_id, pressed.lane)).revision == pressed.revision:
            await self.throw(reply, pressed.cards, pressed.lane)
        else:
            await self._redraw(reply, await self._alley.show(reply.user_id, pressed.lane))

    async def _redraw(self, reply: Reply, bowled: Bowled) -> None:
        """Show the lane to its player, and update its public message if it has one.

        A typed command is answered in private, so that typing does not flood a channel.
        """
        lane, public = bowled.lane, lane_for(reply, bowled, private=False)
        if reply.on_private_message:
            await self._edits.show(reply, lane_screen(bowled), repeat=bowled.repeat)
            await self._edits.catch_up(lane.id, public)
        elif lane.private or not reply.interaction.message:
            await reply.send(lane_screen(bowled))
            await self._edits.catch_up(lane.id, public)
        else:
            self._edits.remember(lane.id, reply)
            await self._edits.show(reply, public, repeat=bowled.repeat)
        for listener in self.after_an_ending if bowled.lane.ended_at else ():
            await listener(bowled)

    async def _bowl(self, reply: Reply, pressed: ids.Bowl) -> None:
        await self._redraw(
            reply, await self._alley.press(reply.user_id, pressed.lane, pressed.rack, pressed.card)
        )

    async def _release(self, reply: Reply, pressed: ids.ReleasePin) -> None:
        await self._redraw(
            reply, await self._alley.release(reply.user_id, pressed.lane, pressed.card)
        )

    async def _end_ball(self, reply: Reply, pressed: ids.EndBall) -> None:
        await self._redraw(
            reply, await self._alley.end_ball(reply.user_id, pressed.lane, pressed.balls)
        )

    async def _again(self, reply: Reply, pressed: ids.BowlAgain) -> None:
        old = await self._alley.look(reply.user_id, pressed.lane)
        if bowled := await self.start_or_ask(
            reply, None, old.private or old.preferences.private_start, old.id
        ):
            await self._redraw(reply, bowled)

    async def _leave(self, reply: Reply, pressed: ids.LeaveLane) -> None:
        if not pressed.private:
            require_writing(reply.interaction, "bowling start")
        if bowled := await self.start_or_ask(
            reply, pressed.deal or None, pressed.private, pressed.lane
        ):
            private = pressed.private or bowled.repeat
            await reply.move_on(lane_for(reply, bowled, private), private=private)

    async def _mine(self, reply: Reply, _: ids.MyLane) -> None:
        """Show the player's game in progress, or start one. The button is never public."""
        try:
            # The button is Resume in the "Leave it?" question, so show that same game.
            if asked := reply.beside(ids.LeaveLane):
                bowled = await self._alley.show(reply.user_id, asked.lane)
            else:
                bowled = await self._alley.start(reply.user_id, None, private=True)
        except LaneInProgress as going:
            bowled = Bowled(going.lane)
        await self._redraw(reply, bowled)

    async def _rules(self, reply: Reply, pressed: ids.BowlingRules) -> None:
        await reply.send(rules_screen())


def lane_for(reply: Reply, bowled: Bowled, private: bool) -> Screen:
    return lane_screen(bowled, None if private else reply.user_name)
