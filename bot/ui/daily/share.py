"""The result that a player shares. It shows how they did, and no card."""

from discord import ButtonStyle

from bot.services.daily.attempts import Share
from bot.ui.daily.formats import daily_name, wording_of
from bot.ui.language import tr
from bot.ui.leagues import signs_of
from bot.ui.screens import Button, Screen
from bot.ui.words import bold_name


def share_screen(share: Share, name: str) -> Screen:
    challenge = share.attempt.challenge
    result = wording_of(challenge).shared(share)
    heading = tr("{name} played {daily}", name=bold_name(name), daily=daily_name(challenge))
    play = Button(tr("Play"), signs_of(challenge).play, ButtonStyle.success)
    return Screen(f"{heading}\n{result.text}".strip(), [[play]], result.picture)
