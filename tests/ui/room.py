"""A simulated server, and people who know only what is on their screens."""

import asyncio
from math import floor

import discord

from bot.ui.client import ElevensBot
from tests.buttons import card_on, cards_on


def idling_in(env, bot):
    """Its background work then waits for `env.advance_time`.

    The bot's short pauses move the simulated clock, so its ticks would drift. Each wait ends on an
    odd second instead, so that any 2 simulated seconds hold exactly one tick of the scheduler.
    """

    def sleep(seconds):
        now = env.now().timestamp()
        odd_second = 2 * floor((now + max(0, seconds - 2) + 1.001) / 2) + 1
        return env.external_wait(asyncio.sleep(odd_second - now), reason="idle")

    bot.sleep = sleep
    return bot


class Room:
    def __init__(self, env, services):
        self.env, self.services = env, services
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("cards")

    def seat(self, name, admin=False):
        permissions = discord.Permissions(manage_guild=True)
        roles = [self.server.create_role("Admin", permissions=permissions)] if admin else []
        return Person(self, self.server.add_member(self.env.create_user(name), roles=roles))

    def channel_without(self, **permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        overwrites = {self.server.default_role: denied}
        return self.server.create_text_channel("strict", overwrites=overwrites)

    async def restart(self):
        await self.env.restart_bot(idling_in(self.env, ElevensBot(self.services, shard_count=1)))


class Shown:
    """A message as it is now."""

    def __init__(self, message):
        self.message = message

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def text(self):
        footers = [embed.footer.text or "" for embed in self.message.embeds]
        return "\n".join([self.message.content, *footers]).replace("\ufe0e", "")

    @property
    def buttons(self):
        rows = [row if isinstance(row, dict) else row.to_dict() for row in self.message.components]
        return [button for row in rows for button in row["components"]]

    @property
    def cards(self):
        return [card for card in map(card_on, self.buttons) if card]

    @property
    def labels(self):
        return [
            button["label"]
            for button in self.buttons
            if not card_on(button) and button["label"] != "·"
        ]

    @property
    def picture(self):
        return next(iter(self.message.attachments), None)

    def button(self, name):
        return next(b for b in self.buttons if (card_on(b) or b["label"]).startswith(name))


class Person:
    def __init__(self, room, member):
        self.room, self.member, self.id = room, member, member.id

    async def command(self, line, where=None, **options):
        result = await self.member.slash(where or self.room.channel, line, **options)
        return Shown(result.response)

    async def press(self, shown, name):
        """Returns the new message, if the press brought one."""
        result = await self.member.click(shown.message, custom_id=shown.button(name)["custom_id"])
        assert result.acknowledged
        answers = filter(None, [*result.followups, result.response])
        return next((Shown(new) for new in answers if new.id != shown.message.id), None)

    async def move(self, board, *moves):
        for cards in (move.split("+") for move in moves):
            if "Rung" in board.text:  # A short puzzle would take a quicker press for a double tap.
                self.room.services.clock.now += 0.75
            whole = [card for card in cards if len(cards_on(board.button(card))) == 2]
            for card in whole[:1] or cards:
                await self.press(board, card)
