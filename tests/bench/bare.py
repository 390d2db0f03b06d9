"""The floor: a bare discord.py bot that answers each press as ours does, with a canned board."""

import asyncio
import sys
from io import BytesIO
from itertools import count

import discord
import yarl

from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import SUIT_ELEVENS
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of
from bot.ui.screens import Button, Screen

GAME = Game.replay(SUIT_ELEVENS, shuffled(1))
ROWS = [
    *grid(GAME, lambda card: card_button(GAME, card, ids.Select(2**60, card))),
    [Button("Undo", ids.Undo(2**60, number)) for number in range(4)],
]
PNG, MOVES_IN_52 = picture_of(GAME, None).draw(), 32


async def main():
    client, presses = discord.AutoShardedClient(intents=discord.Intents(guilds=True)), count()
    canned = await Screen("Cleared.", ROWS, picture_of(GAME, None)).whole("files")
    components, name = canned["view"].to_components(), canned.pop("files")[0].filename
    canned["view"].to_components = lambda: components

    @client.event
    async def on_ready():
        print("Ready as bare", file=sys.stderr, flush=True)

    @client.event
    async def on_interaction(interaction):
        upload = [discord.File(BytesIO(PNG), name)]
        if not interaction.message:
            await interaction.response.send_message(**canned, files=upload)
        elif next(presses) % 52 < MOVES_IN_52:
            await interaction.response.edit_message(**canned, attachments=upload)
        else:
            await interaction.response.edit_message(content="Selected.", view=canned["view"])

    await client.start("made-up")


address = f"127.0.0.1:{int(sys.argv[1])}"
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
asyncio.run(main())
