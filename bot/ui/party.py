"""`/elevens party` and its buttons."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord.app_commands import Group

from bot.rules.cards import read_cards
from bot.services.errors import Refused, Why
from bot.services.party import Parties, PartyTurn
from bot.ui.desk import Desk
from bot.ui.lanes import Lanes, ready
from bot.ui.party_board import party_screen
from bot.ui.reply import Reply
from bot.ui.screens import Screen

_HIDDEN = "Discord shows my messages here only to you, so nobody can join. Try another channel."


def add_party(group: Group, desk: Desk, parties: Parties) -> None:
    lanes = Lanes()

    async def show(reply: Reply, turn: PartyTurn) -> None:
        await lanes.show(reply, ready(party_screen(turn)))

    async def control(
        act: Callable[[int, int], Awaitable[PartyTurn]], reply: Reply, party_id: str, _: str
    ) -> None:
        await show(reply, await act(int(party_id), reply.user_id))

    async def join(reply: Reply, party_id: str, _: str) -> None:
        await show(reply, await parties.join(int(party_id), reply.user_id, reply.user_name))

    async def select(reply: Reply, party_id: str, card: str) -> None:
        await show(reply, await parties.select(int(party_id), reply.user_id, read_cards(card)[0]))

    desk.buttons |= {
        "party-join": join,
        "party-select": select,
        "party-start": partial(control, parties.start),
        "party-leave": partial(control, parties.leave),
        "party-clear": partial(control, parties.clear),
        "party-rematch": partial(control, parties.rematch),
    }

    @group.command(description="Open a table where 2 to 8 players race on one board")
    @desk.answers
    async def party(reply: Reply) -> None:
        if reply.interaction.context.dm_channel:
            raise Refused(Why.PARTY_ALONE)
        lobby = party_screen(await parties.open(reply.user_id, reply.user_name))
        if await reply.send(lobby, private=False):
            await reply.send(Screen(_HIDDEN))
