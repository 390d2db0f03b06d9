"""`/elevens forget`."""

from discord import ButtonStyle
from discord.app_commands import Group

from bot.services.privacy import Privacy
from bot.ui.desk import Desk
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, button_id

_QUESTION = Screen(
    "**Erase all your data?** Your games, statistics, settings, name, daily results and streaks "
    "go for good, in every server. If you have opened today's daily, you get no second attempt. "
    "Messages that were already posted stay.",
    [
        [
            Button("Erase my data", button_id("forget", "yes"), ButtonStyle.danger),
            Button("Keep it", button_id("forget", "no")),
        ]
    ],
)


def add_forget(group: Group, desk: Desk, privacy: Privacy) -> None:
    async def decide(reply: Reply, answer: str) -> None:
        if answer == "yes":
            await privacy.forget(reply.user_id)
        await reply.update(
            Screen("Your data is erased." if answer == "yes" else "Nothing was erased.")
        )

    desk.buttons["forget"] = decide

    @group.command(description="Erase everything that is stored about you")
    @desk.answers
    async def forget(reply: Reply) -> None:
        await reply.send(_QUESTION)
