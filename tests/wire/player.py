"""Someone who types and presses through the stand-in."""

import asyncio
from itertools import count

from tests.buttons import card_on
from tests.wire.standin import BOT, PERMISSIONS, channel_of

_user_ids = count(10**16)
_OPTION_TYPES = {str: 3, bool: 5}


class Player:
    def __init__(
        self,
        discord,
        server=None,
        admin=False,
        user_id=None,
        installed_by_user=False,
        name="ada",
        locale="en-US",
    ):
        self.discord, self.server = discord, server or discord.servers[0]
        self.id = user_id or next(_user_ids)
        user = {"id": str(self.id), "username": name, "discriminator": "0", "avatar": None}
        permissions = str(int(PERMISSIONS) + 32 * admin)
        self._context = {
            "application_id": BOT["id"],
            "version": 1,
            "locale": locale,
            "guild_id": str(self.server),
            "channel": channel_of(self.server),
            "member": {"user": user, "roles": [], "flags": 0, "permissions": permissions},
            "app_permissions": PERMISSIONS,
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"1": user["id"]}
            if installed_by_user
            else {"0": str(self.server)},
        }

    async def command(self, line, **options):
        name, subcommand = line.split()
        values = [
            {
                "name": key,
                "type": 7 if key == "channel" else _OPTION_TYPES[type(value)],
                "value": value,
            }
            for key, value in options.items()
        ]
        channel = channel_of(self.server) | {"permissions": PERMISSIONS}
        data = {
            "id": "1",
            "name": name,
            "options": [{"name": subcommand, "type": 1, "options": values}],
            "resolved": {"channels": {channel["id"]: channel}},
        }
        interaction = await self.discord.interact(
            self.server, self._context | {"type": 2, "data": data}
        )
        return await asyncio.wait_for(interaction.answer, 30)

    async def set_up_daily(self):
        channel = channel_of(self.server)["id"]
        return await self.command("daily-admin setup", channel=channel, time="9", timezone="UTC")

    async def tap(self, message, name):
        """Press without waiting for the answer."""
        button = next(b for b in message.buttons if (card_on(b) or b["label"]) == name)
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        payload = self._context | {"type": 3, "data": data, "message": message.fields}
        return await self.discord.interact(self.server, payload, message)

    async def press(self, message, name):
        return await asyncio.wait_for((await self.tap(message, name)).answer, 30)

    async def move(self, board, *moves):
        for card in (card for move in moves for card in move.split("+")):
            await self.press(board, card)
