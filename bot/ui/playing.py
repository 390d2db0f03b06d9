"""What the buttons of a board in play do."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

import discord
from discord.app_commands import Choice

from bot.rules.cards import Card, read_cards
from bot.rules.errors import Refusal
from bot.rules.typed import completions
from bot.services.errors import GameReplaced
from bot.services.play import Target, Turn
from bot.services.services import Services
from bot.storage.database import StorageError
from bot.storage.games import Source
from bot.ui.board import board_screen, give_up_screen
from bot.ui.desk import ButtonHandler
from bot.ui.lanes import Lanes, ready
from bot.ui.refusals import refusal_screen
from bot.ui.reply import Reply
from bot.ui.rulebook import rules_screen
from bot.ui.screens import Screen

MOST_CHOICES = 25


class Playing:
    def __init__(self, services: Services) -> None:
        self.play = services.play
        self._daily = services.daily
        self._lanes = Lanes()

    @property
    def buttons(self) -> dict[str, ButtonHandler]:
        return {
            "select": partial(self._card, self.play.select),
            "deselect": partial(self._card, self.play.deselect),
            "undo": partial(self._control, self.play.undo),
            "hint": partial(self._control, self.play.hint),
            "resign": partial(self._control, self.play.resign),
            "keep": partial(self._control, self._unchanged),
            "giveup": partial(self._control, self._unchanged, asking=True),
            "rules": self._rules,
        }

    async def screen(self, turn: Turn, *, asking: bool = False) -> Screen:
        saved = turn.saved
        entry = await self._daily.entry(saved) if saved.source is Source.DAILY else None
        if asking and not saved.outcome:
            return give_up_screen(saved, entry)
        verdict = None if entry else await self.play.verdict(saved)  # It would give the daily away.
        return board_screen(turn, verdict, entry)

    async def redraw(self, reply: Reply, turn: Turn, *, asking: bool = False) -> None:
        await self._lanes.show(reply, partial(self.screen, turn, asking=asking), repeat=turn.repeat)

    def suggestions(
        self, target_of: Callable[[discord.Interaction], Awaitable[Target]]
    ) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
        """Autocomplete for `pick`."""

        async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
            try:
                saved = await self.play.look(await target_of(interaction))
            except (Refusal, StorageError):
                return []
            options = [] if saved.outcome else completions(saved.game.position, text)
            names = [" ".join(map(str, cards)) for cards in options[:MOST_CHOICES]]
            return [Choice(name=name, value=name) for name in names]

        return suggest

    async def _card(
        self, act: Callable[[Target, Card], Awaitable[Turn]], reply: Reply, game_id: str, card: str
    ) -> None:
        await self._answer(reply, act(Target(reply.user_id, int(game_id)), read_cards(card)[0]))

    async def _control(
        self,
        act: Callable[[Target], Awaitable[Turn]],
        reply: Reply,
        game_id: str,
        revision: str,
        *,
        asking: bool = False,
    ) -> None:
        target = Target(reply.user_id, int(game_id), int(revision))
        await self._answer(reply, act(target), asking=asking)

    async def _answer(self, reply: Reply, act: Awaitable[Turn], *, asking: bool = False) -> None:
        try:
            turn = await act
        except GameReplaced as refusal:
            # Its successor may be on its way to this very message.
            await self._lanes.show(reply, ready(refusal_screen(refusal)), repeat=True)
        else:
            await self.redraw(reply, turn, asking=asking)

    async def _unchanged(self, target: Target) -> Turn:
        return Turn(await self.play.look(target))

    async def _rules(self, reply: Reply, game_id: str, _: str) -> None:
        variant, source = await self.play.kind_of(int(game_id))
        await reply.send(rules_screen(variant, daily=source is Source.DAILY))
