"""`/elevens forget`."""

from discord import ButtonStyle
from discord.app_commands import Group

from bot.services.privacy import Privacy
from bot.ui import ids
from bot.ui.desk import Desk
from bot.ui.edits import Edits
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen


def _question() -> Screen:
    question = tr(
        "**Erase all your data?** Your games, rating, statistics, settings, name, daily results, "
        "streaks and results in challenges go for good, in every server. You get no second attempt "
        "at a daily or a challenge that you have opened. Messages that were already posted stay."
    )
    answers = [
        Button(tr("Erase my data"), ids.Forget("yes"), ButtonStyle.danger),
        Button(tr("Keep it"), ids.Forget("no")),
    ]
    return Screen(question, [answers])


def add_forget(group: Group, desk: Desk, privacy: Privacy) -> None:
    edits = Edits()

    async def decide(reply: Reply, pressed: ids.Forget) -> None:
        if pressed.answer == "yes":
            await privacy.forget(reply.user_id)
            outcome = tr("Your data is erased.")
        elif await privacy.knows(reply.user_id):
            outcome = tr("Nothing was erased.")
        else:
            outcome = tr("I have no data of yours now. What has been erased cannot come back.")
        await edits.show(reply, Screen(outcome))

    desk.buttons[ids.Forget] = decide

    @group.command(description="Erase everything that is stored about you")
    @desk.answers
    async def forget(reply: Reply) -> None:
        await reply.send(_question())
