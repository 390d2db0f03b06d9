"""`/elevens settings`."""

from discord import ButtonStyle
from discord.app_commands import Group

from bot.services.profiles import Profiles
from bot.storage.preferences import Preferences
from bot.ui import ids
from bot.ui.desk import Desk
from bot.ui.language import LANGUAGES, current, later, own_name, speaking, tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.words import labelled

_SWITCHES = {
    "two_colours": (
        later("Two-colour deck"),
        later("red and black, instead of a colour for each suit"),
    ),
    "high_contrast": (later("High contrast"), later("white cards on a black table")),
    "text_only": (later("Text only"), later("words instead of pictures, as for a screen reader")),
    "private_start": (
        later("Private boards"),
        later("only you see your boards, unless `start` says otherwise"),
    ),
    "one_press": (
        later("One-press pairs"),
        later(
            "pressing a card that has only one move makes that move. It works in your own game, "
            "which then has separate best times, and in a challenge whose challenger used it"
        ),
    ),
}


def _screen(preferences: Preferences) -> Screen:
    heading = tr(
        "**Your settings** apply in every server, from your next move. "
        "A party's board is shared, so they do not change it."
    )
    lines, rows = [heading], []
    for name, texts in _SWITCHES.items():
        setting, meaning = map(tr, texts)
        lines.append(f"- {labelled(f'**{setting}**', meaning)}")
        if getattr(preferences, name):
            label = tr("{setting}: on", setting=setting)
            rows.append([Button(label, ids.Switch(name, False), ButtonStyle.success)])
        else:
            rows.append([Button(tr("{setting}: off", setting=setting), ids.Switch(name, True))])
    language = Button(f"🌐 {own_name(current())}", ids.Languages())
    return Screen("\n".join(lines), [*rows[:-1], [*rows[-1], language]])


def _languages() -> Screen:
    buttons = [Button(own_name(code), ids.Speak(code)) for code in LANGUAGES]
    buttons.append(Button(tr("As in Discord"), ids.Speak(""), ButtonStyle.primary))
    return Screen(tr("Which language shall I speak to you?"), wrapped(buttons, 3))


def add_settings(group: Group, desk: Desk, profiles: Profiles) -> None:
    async def switch(reply: Reply, pressed: ids.Switch) -> None:
        screen = _screen(await profiles.change(reply.user_id, pressed.name, pressed.on))
        # On the settings message, update it. A board can have this button too, and must stay.
        await (reply.update if reply.beside(ids.Languages) else reply.send)(screen)

    async def offer_languages(reply: Reply, _: ids.Languages) -> None:
        await reply.update(_languages())

    async def speak(reply: Reply, pressed: ids.Speak) -> None:
        await profiles.choose_language(reply.user_id, pressed.language)
        with speaking(desk.language_of(reply.interaction)):
            await reply.update(_screen(await profiles.of(reply.user_id)))

    desk.buttons |= {ids.Switch: switch, ids.Languages: offer_languages, ids.Speak: speak}

    @group.command(description="Language, colours, text only, privacy and one-press pairs")
    @desk.answers
    async def settings(reply: Reply) -> None:
        await reply.send(_screen(await profiles.of(reply.user_id)))
