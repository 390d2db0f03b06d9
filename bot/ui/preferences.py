"""`/elevens settings`."""

from discord import ButtonStyle
from discord.app_commands import Group

from bot.services.profiles import Profiles
from bot.storage.preferences import Preferences
from bot.ui.desk import Desk
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, button_id

_SWITCHES = {
    "two_colours": ("Two-colour deck", "red and black, instead of a colour for each suit"),
    "high_contrast": ("High contrast", "white cards on a black table"),
    "text_only": ("Text only", "words instead of pictures, as for a screen reader"),
    "private_start": ("Private boards", "only you see a new game, unless `start` says otherwise"),
    "one_press": (
        "One-press pairs",
        "a card with just one partner takes it along. Not in the daily or a party, "
        "and best times are counted apart",
    ),
}


def _screen(preferences: Preferences) -> Screen:
    lines, rows = ["**Your settings** apply in every server, from your next move."], []
    for name, on in preferences._asdict().items():
        label, meaning = _SWITCHES[name]
        lines.append(f"- **{label}**: {meaning}.")
        style = ButtonStyle.success if on else ButtonStyle.secondary
        rows.append(
            [
                Button(
                    f"{label}: {'on' if on else 'off'}", button_id("set", name, int(not on)), style
                )
            ]
        )
    return Screen("\n".join(lines), rows)


def add_settings(group: Group, desk: Desk, profiles: Profiles) -> None:
    async def switch(reply: Reply, name: str, value: str) -> None:
        await reply.update(_screen(await profiles.change(reply.user_id, name, value == "1")))

    desk.buttons["set"] = switch

    @group.command(description="Deck colours, contrast, text only, privacy and one-press pairs")
    @desk.answers
    async def settings(reply: Reply) -> None:
        await reply.send(_screen(await profiles.of(reply.user_id)))
