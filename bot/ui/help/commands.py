"""`/elevens help` and its pages."""

from discord import ButtonStyle
from discord.app_commands import Group

from bot.rules.odds import MEASURED
from bot.rules.variants import VARIANTS, Variant
from bot.services.profiles import Profiles
from bot.ui import ids
from bot.ui.board.rulebook import pairing
from bot.ui.desk import Desk
from bot.ui.help.lesson import Lessons
from bot.ui.language import percent, tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.servers import has_a_daily, is_admin
from bot.ui.words import stopped, title


def add_help(group: Group, desk: Desk, profiles: Profiles) -> None:
    async def back(reply: Reply, _: ids.Help) -> None:
        await reply.update(_front_page(reply))

    async def games(reply: Reply, _: ids.Games) -> None:
        await reply.update(_games())

    desk.buttons |= {ids.Help: back, ids.Games: games}
    desk.buttons |= Lessons(profiles).buttons

    @group.command(name="help", description="What this is, a one-minute lesson, and all the games")
    @desk.answers
    async def show_help(reply: Reply) -> None:
        await reply.send(_front_page(reply))


def _front_page(reply: Reply) -> Screen:
    in_a_server = has_a_daily(reply.interaction)
    lines = [
        tr("**Elevens** is solitaire: clear the cards in pairs that add up to 11."),
        tr("- **Learn** takes a minute."),
        tr("- **The ladder** has short puzzles that get harder as you get better."),
        tr("- **Daily** opens today's five puzzles or whole deal. You get one timed attempt."),
        tr("- `/elevens start` deals a game of your own."),
    ]
    rows = [
        [
            Button(tr("Learn"), ids.Learn(), ButtonStyle.success),
            Button(tr("The ladder"), ids.OpenLadder(), ButtonStyle.primary),
            Button(tr("Daily"), ids.PlayToday() if in_a_server else ids.PlayWorld()),
        ],
        [Button(tr("More games"), ids.Games())],
    ]
    if in_a_server and is_admin(reply.interaction):
        rows[-1].append(Button(tr("Post a daily here"), ids.PostHere()))
    return Screen("\n".join(lines), rows)


def _luck(variant: Variant) -> str:
    odds = MEASURED[variant.key]
    best = percent(odds.perfect_as_dealt / 100)
    if variant.open_piles:
        return tr("All skill: every card shows.")
    if variant.is_all_luck:
        return tr("All luck: {share} win.", share=best)
    return tr("Luck and skill: up to {share} win.", share=best)


def _games() -> Screen:
    games = VARIANTS.values()
    lines = [f"**{title(g)}** · {stopped(pairing(g).caption)} {_luck(g)}" for g in games]
    buttons = [Button(title(g), ids.Deal(g)) for g in games]
    lines.append(
        f"**{tr('Bowling Solitaire')}** · {tr('Ten frames, for a score. Luck and skill.')}"
    )
    lines += [
        tr("- With friends: `/elevens party`, or press **Challenge** when a game ends."),
        tr("- `/elevens show` finds your game; `/elevens settings` has colours and text only."),
    ]
    buttons.append(Button(tr("Bowling Solitaire"), ids.MyLane()))
    buttons.append(Button(tr("Back"), ids.Help(), ButtonStyle.primary))
    return Screen("\n".join(lines), wrapped(buttons, 3))
