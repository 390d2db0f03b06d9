"""`/daily-admin remove` and `export`."""

import asyncio
from contextlib import suppress

import discord
from babel import Locale
from babel.numbers import get_decimal_symbol
from discord import app_commands
from discord.app_commands import Choice, Group

from bot.rules.errors import Refusal
from bot.services.daily.moderation import Days, read_days
from bot.services.daily.standings import Period
from bot.services.errors import Refused, Why
from bot.services.services import Services
from bot.storage.transactions import StorageError
from bot.ui import ids
from bot.ui.daily.spreadsheet import in_order, spreadsheet
from bot.ui.daily.standings import PERIOD_CHOICES, PERIOD_NAMES
from bot.ui.desk import Desk, Typed
from bot.ui.language import current, listed, tr, tr_n
from bot.ui.refusals import refusal_screen
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES, Button, Document, Screen
from bot.ui.servers import administered
from bot.ui.words import bold_name, players

_MOST_ROWS, _MOST_DAYS = 100_000, 10
_SEPARATORS = {"comma": ",", "semicolon": ";"}


def _wants_semicolons(language: str) -> bool:
    """Whether Excel expects semicolons in a CSV file, as it does where decimals use a comma.

    The list separator in Babel's locale data (CLDR) is no help, since it is ";" for every language.
    """
    return get_decimal_symbol(Locale.parse(language, sep="-")) == ","


def _still_hidden(numbers: list[int]) -> str:
    days = [f"#{number}" for number in numbers[-_MOST_DAYS:]]
    if more := len(numbers) - len(days):
        days.append(tr_n("{count} more", "{count} more", more))
    return tr(
        "Their results are still hidden in Daily {days}. "
        "`/daily-admin remove` with `day:all` and `undo:True` brings them all back.",
        days=listed(days),
    )


def add_results(group: Group, desk: Desk, services: Services) -> None:
    moderation = services.moderation

    async def suggest_names(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        with suppress(Refusal, StorageError):
            found = await moderation.members_like(administered(interaction), text)
            return [
                Choice(name=f"{name[:60]} ({id_})", value=str(id_))
                for id_, name in [*found.items()][:MOST_CHOICES]
            ]
        return []

    async def who(server_id: int, member: discord.User | None, name: str | None) -> tuple[int, str]:
        if member and not name:
            return member.id, member.display_name
        if member or not name:
            raise Refused(Why.NAME_A_MEMBER)
        return await moderation.member_named(server_id, name)

    async def restore(reply: Reply, user_id: int, days: Days, removal: int | None = None) -> Screen:
        server_id, parts = administered(reply.interaction), []
        try:
            numbers = await moderation.hide(server_id, user_id, days, False, removal)
        except Refused as refusal:
            numbers, parts = [], [refusal_screen(refusal).text]
        if numbers:
            back = tr_n(
                "{count} result is back in the standings.",
                "{count} results are back in the standings.",
                len(numbers),
            )
            parts.append(back)
        barred = await moderation.is_barred(server_id, user_id)
        if not (parts or barred):
            parts.append(tr("Their later results will count again."))
        if hidden := await moderation.hidden_days(server_id, user_id):
            parts.append(_still_hidden(hidden))
        if barred:
            parts.append(tr("Later ones stay hidden, until you undo `day:always`."))
        return Screen(" ".join(parts))

    async def unhide(reply: Reply, pressed: ids.Unhide) -> None:
        await reply.update(await restore(reply, pressed.user, read_days(pressed.days)))

    async def undo_removal(reply: Reply, pressed: ids.UndoRemoval) -> None:
        await reply.update(await restore(reply, pressed.user, "all", pressed.removal))

    desk.buttons |= {ids.Unhide: unhide, ids.UndoRemoval: undo_removal}

    @group.command(description="Hide a member's results from the standings, or bring them back")
    @app_commands.describe(
        member="Whose; they get no second attempt",
        day="A daily's number, all, or always for later ones too; today if you leave this out",
        name="Instead of member, for someone who has left",
        undo="Bring the results back",
    )
    @app_commands.autocomplete(name=suggest_names)
    @desk.answers
    async def remove(
        reply: Reply,
        member: discord.User | None = None,
        day: Typed = "today",
        name: Typed | None = None,
        undo: bool = False,
    ) -> None:
        server_id, days = administered(reply.interaction), read_days(day)
        user_id, shown = await who(server_id, member, name)
        if undo:
            await reply.send(await restore(reply, user_id, days))
            return
        back = ids.UndoRemoval(user_id, removal=reply.interaction.id)
        numbers = await moderation.hide(server_id, user_id, days, removal=back.removal)
        if days == "always":
            done = tr(
                "All the results of {name} are hidden, and later ones will be, on the ladder too. "
                "They can still play.",
                name=bold_name(shown),
            )
            label = tr("Undo")
        elif days == "all":
            done = tr("All the results of {name} so far are hidden.", name=bold_name(shown))
            label = tr("Bring all back")
        else:
            done = tr(
                "The result of {name} in Daily #{number} is hidden.",
                name=bold_name(shown),
                number=numbers[0],
            )
            label = tr("Undo")
        note = tr("They get no second attempt, and keep their streak.")
        posts = tr("I will correct the posts, newest first, wherever I can still edit them.")
        if await moderation.has_shared(server_id, user_id, numbers):
            posts += (
                f"\n{tr('They have also shared a result. That message stays until you delete it.')}"
            )
        await reply.send(Screen(f"{done} {note}\n{posts}", [[Button(label, back)]]))

    @group.command(description="Download a whole table, for a spreadsheet")
    @app_commands.describe(
        period="All time, if you leave this out",
        separator="Between the columns; a comma if you leave this out",
    )
    @app_commands.choices(
        period=PERIOD_CHOICES,
        separator=[
            Choice(name="Comma", value="comma"),
            Choice(name="Semicolon", value="semicolon"),
        ],
    )
    @desk.answers
    async def export(
        reply: Reply, period: str = Period.ALL.value, separator: str | None = None
    ) -> None:
        server_id, interaction = administered(reply.interaction), reply.interaction
        if not interaction.app_permissions.attach_files:
            raise Refused(Why.CANNOT_ATTACH)
        found = await services.standings.whole(server_id, Period(period), _MOST_ROWS)
        between = _SEPARATORS[separator or "comma"]
        content = await asyncio.to_thread(spreadsheet, in_order(found.table.lines), between)
        if len(content) > interaction.filesize_limit:
            raise Refused(Why.EXPORT_TOO_LARGE)
        text = f"**{tr(PERIOD_NAMES[Period(period)])}** · {players(found.table.players)}"
        if not separator and any(map(_wants_semicolons, (current(), interaction.locale.value))):
            hint = tr("If it opens as one column, ask again with a semicolon as `separator`.")
            text += f"\n{hint}"
        day = found.challenge.day
        span = None if period == Period.ALL else Period(period).span(day)
        name = f"daily-{period}-{span or day}.csv"
        await reply.send(Screen(text, document=Document(name, content)))
