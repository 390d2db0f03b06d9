"""Registering the commands with Discord, if they have changed."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.ui.delivery import DISCORD_FAILURES, failure_in_brief
from bot.ui.language import ENGLISH, nearest, speaking, tr

log = logging.getLogger(__name__)

_NOT_OURS = {"id", "application_id", "version", "dm_permission", "default_permission"}
_WORDED = ("name", "description")
_MENDS = {
    400: 'Tick both "Guild Install" and "User Install" on the Installation page, and restart.',
    30034: "Discord allows 200 new commands a day; restart later.",
}
"""Advice for the host when a sync fails, by Discord's error code or else the HTTP status."""


class Descriptions(app_commands.Translator):
    """Translates the commands' descriptions and choices.

    Command and option names stay English, so that a guide or a friend can give anyone the same
    command.
    """

    PLACES = (
        Place.command_description,
        Place.group_description,
        Place.parameter_description,
        Place.choice_name,
    )

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in self.PLACES or nearest(locale.value) == ENGLISH:
            return None
        with speaking(locale.value):
            return tr(string.message)


def _translations(part: dict[str, Any], key: str) -> dict[str, str]:
    """A field's translations, without any that equal the English, since Discord drops those."""
    given = part.get(f"{key}_localizations") or {}
    return {locale: words for locale, words in given.items() if words != part[key]}


def _meaning(value: Any) -> Any:
    """Normalise a command's payload, so that ours can be compared with Discord's copy.

    Discord adds fields of its own, leaves defaults out, and writes large numbers as text.
    """
    if isinstance(value, dict):
        value = value | {f"{key}_localizations": _translations(value, key) for key in _WORDED}
        return {key: _meaning(each) for key, each in value.items() if each and key not in _NOT_OURS}
    return [*map(_meaning, value)] if isinstance(value, list) else str(value)


def _by_name(commands: list[Any]) -> dict[str, Any]:
    return {command["name"]: _meaning(command) for command in commands}


async def registered(client: discord.Client) -> list[Any]:
    path = "/applications/{application_id}/commands"
    route = discord.http.Route("GET", path, application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def is_in_sync(tree: app_commands.CommandTree[Any]) -> bool:
    ours = [
        await command.get_translated_payload(tree, Descriptions())
        for command in tree.get_commands()
    ]
    return _by_name(ours) == _by_name(await registered(tree.client))


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    await tree.set_translator(Descriptions())
    try:
        with suppress(*DISCORD_FAILURES):
            if await is_in_sync(tree):
                return
        await tree.sync()
    except discord.HTTPException as error:
        reason = " ".join(error.text.split())[:300] or failure_in_brief(error)
        mend = _MENDS.get(error.code) or _MENDS.get(error.status, "The next start tries again.")
        log.warning("Discord kept the old commands: %s. %s", reason, mend)
    except DISCORD_FAILURES as error:
        log.warning("Discord kept the old commands (%s).", failure_in_brief(error))
