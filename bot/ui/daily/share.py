"""The result that a player shares. It shows how they did, and no card."""

from discord import ButtonStyle

from bot.services.daily.attempts import Share
from bot.ui.daily.formats import daily_name, wording_of
from bot.ui.language import tr
from bot.ui.leagues import signs_of
from bot.ui.screens import Button, Screen
from bot.ui.words import bold_name, points


def share_screen(share: Share, name: str) -> Screen:
    challenge = share.attempt.challenge
    rows, facts = wording_of(challenge).shared(share)
    if share.streak:
        facts.append(tr("🔥 streak of {days}", days=share.streak))
    lines = [
        tr("{name} played {daily}", name=bold_name(name), daily=daily_name(challenge)),
        *rows,
        " · ".join([points(share.attempt.points), *facts]),
    ]
    play = Button(tr("Play"), signs_of(challenge).play, ButtonStyle.success)
    return Screen("\n".join(lines), [[play]])
