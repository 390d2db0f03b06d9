"""Registering the commands with Discord, if they have changed."""

import logging
import re
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.ui.delivery import DISCORD_FAILURES, failure_in_brief, reason_of
from bot.ui.language import ENGLISH, nearest, speaking, tr

log = logging.getLogger(__name__)

_OURS = {
    *("type", "name", "description", "options", "choices", "value", "required", "autocomplete"),
    *("channel_types", "min_value", "max_value", "min_length", "max_length", "nsfw", "contexts"),
    *("integration_types", "default_member_permissions"),
}
"""The fields of a command that we set. Discord's copy has others, and may gain more."""
_WORDED = ("name", "description")
_TOO_MANY_NEW_COMMANDS = 30034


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

    Discord leaves defaults out, and writes large numbers as text.
    """
    if isinstance(value, dict):
        ours = {key: _meaning(each) for key, each in value.items() if each and key in _OURS}
        return ours, [_translations(value, key) for key in _WORDED]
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
    try:
        await tree.set_translator(Descriptions())
        with suppress(*DISCORD_FAILURES):
            if await is_in_sync(tree):
                return
        await tree.sync()
    except discord.HTTPException as error:
        log.warning("Discord kept the old commands: %s. %s", reason_of(error), _advice(error))
    except DISCORD_FAILURES as error:
        log.warning("Discord kept the old commands (%s).", failure_in_brief(error))
    except Exception:
        log.exception("Registering the commands failed.")


def _advice(error: discord.HTTPException) -> str:
    if error.code == _TOO_MANY_NEW_COMMANDS:
        return "Discord allows 200 new commands a day; restart later."
    if re.search("install|integration", error.text, re.IGNORECASE):
        return 'Tick both "Guild Install" and "User Install" on the Installation page, and restart.'
    return "The next start tries again."
