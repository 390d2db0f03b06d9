"""`/elevens party` and its buttons."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from discord import ButtonStyle
from discord.app_commands import Group

from bot.services.errors import LockedOut, Refused, Why
from bot.services.party import Parties, PartyTurn
from bot.storage.parties import Stage
from bot.ui import ids
from bot.ui.board.choosing import LEAVING_A_PARTY
from bot.ui.desk import Desk
from bot.ui.edits import Edits
from bot.ui.language import current, later, speaking, tr
from bot.ui.party.screens import party_screen
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen

_ELSEWHERE = later("You are seated at a table in {channel}. Leave it to open one here.")
_HIDDEN = later(
    "Discord shows my messages here only to you, so nobody can join. Try another channel."
)


def add_party(group: Group, desk: Desk, parties: Parties) -> None:
    edits = Edits()
    warned: dict[int, float] = {}
    """When each player's lockout ends, if they have been told of it. They are told only once."""

    async def show(reply: Reply, turn: PartyTurn) -> None:
        pressed = reply.interaction.message
        assert pressed
        if reply.on_private_message and not turn.party.seat_of(reply.user_id):
            await reply.update(Screen(tr("You have left that table.")))
            await edits.catch_up(turn.party.id, party_screen(turn))
        elif (
            (newest := turn.party.message_id)
            and not reply.on_private_message
            and pressed.id < newest
        ):
            await edits.show(reply, _moved(reply, turn, newest))
            await edits.catch_up(turn.party.id, party_screen(turn))
        else:
            await edits.show(reply, party_screen(turn))
            if not reply.on_private_message:
                edits.remember(turn.party.id, reply)

    async def ask_before_leaving(reply: Reply, pressed: ids.PartyMayLeave) -> None:
        await parties.require_seat(pressed.party, reply.user_id)
        # Acknowledging first makes the table this reply's own message, so the reply can still edit
        # the table after sending the question.
        await reply.acknowledge()
        edits.remember(pressed.party, reply)
        yes = ids.PartyLeave(pressed.party, pressed.revision)
        answers = [
            Button(tr("Yes, leave"), yes, ButtonStyle.danger),
            Button(tr("Stay"), ids.Dismiss()),
        ]
        await reply.send(Screen(f"{tr('**Leave the table?**')} {tr(LEAVING_A_PARTY)}", [answers]))

    async def leave(reply: Reply, pressed: ids.PartyLeave) -> None:
        await show(reply, await parties.leave(pressed.party, reply.user_id, pressed.revision))

    async def control(
        act: Callable[[int, int], Awaitable[PartyTurn]], reply: Reply, pressed: ids.PartyControl
    ) -> None:
        await show(reply, await act(pressed.party, reply.user_id))

    async def join(reply: Reply, pressed: ids.PartyJoin) -> None:
        await show(
            reply, await parties.join(pressed.party, reply.user_id, reply.user_name, current())
        )

    async def select(reply: Reply, pressed: ids.PartySelect) -> None:
        nonlocal warned
        try:
            await show(reply, await parties.select(pressed.party, reply.user_id, pressed.card))
        except LockedOut as lockout:
            now = time.monotonic()
            warned = {user_id: until for user_id, until in warned.items() if until > now}
            if reply.user_id not in warned:
                warned[reply.user_id] = now + lockout.seconds
                raise
            await reply.acknowledge()

    async def choose(reply: Reply, pressed: ids.PartyGame) -> None:
        await show(reply, await parties.choose(pressed.party, reply.user_id, pressed.variant))

    desk.buttons |= {
        ids.PartyGame: choose,
        ids.PartyJoin: join,
        ids.PartySelect: select,
        ids.PartyStart: partial(control, parties.start),
        ids.PartyLeave: leave,
        ids.PartyMayLeave: ask_before_leaving,
        ids.PartyClear: partial(control, parties.clear),
        ids.PartyRematch: partial(control, parties.rematch),
    }

    @group.command(description="Open a table where 2 to 8 players race on one board, or find yours")
    @desk.answers
    async def party(reply: Reply) -> None:
        if reply.interaction.context.dm_channel:
            raise Refused(Why.PARTY_ALONE)
        reply.expect(private=False)
        channel_id = reply.interaction.channel_id
        turn = await parties.open(reply.user_id, reply.user_name, channel_id, current())
        # The player's table is in another channel. Don't show it here: its other players did not
        # ask for that.
        if turn.party.channel_id not in (None, channel_id):
            words = tr(_ELSEWHERE, channel=f"<#{turn.party.channel_id}>")
            if turn.party.stage is Stage.PLAYING:
                words += f" {tr(LEAVING_A_PARTY)}"
            offer = Button(tr("Leave"), ids.PartyLeave(turn.party.id, turn.party.revision))
            await reply.send(Screen(words, [[offer]]))
        elif await reply.send(party_screen(turn), private=False):
            await reply.send(Screen(tr(_HIDDEN)))
            if len(turn.party.seats) == 1:
                await parties.leave(turn.party.id, reply.user_id)
        elif reply.sent_id:
            await parties.shown_in(turn.party.id, reply.sent_id)
            await edits.catch_up(turn.party.id, _moved(reply, turn, reply.sent_id))
            edits.remember(turn.party.id, reply)


def _moved(reply: Reply, turn: PartyTurn, message_id: int) -> Screen:
    """What an older copy of the table becomes."""
    place = f"{reply.interaction.guild_id or '@me'}/{reply.interaction.channel_id}/{message_id}"
    with speaking(turn.party.seats[0].language if turn.party.seats else current()):
        link = f"https://discord.com/channels/{place}"
        return Screen(tr("This table has moved to a newer message: {link}", link=link))
