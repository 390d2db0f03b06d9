"""The wording of each format of the daily: a whole deal, and the Five."""

from bot.services.daily.formats import PUZZLE_SET, WHOLE_DEAL, Format, format_of
from bot.storage.challenges import Challenge
from bot.ui.daily.formats import deal, five
from bot.ui.daily.formats.wording import Wording
from bot.ui.leagues import signs_of

WORDINGS: dict[Format, Wording] = {PUZZLE_SET: five.WORDING, WHOLE_DEAL: deal.WORDING}
"""The order matters: standings that add up several formats state the tie rule of the last one."""


def wording_of(challenge: Challenge) -> Wording:
    return WORDINGS[format_of(challenge)]


def game_of(challenge: Challenge) -> str:
    return wording_of(challenge).game(challenge)


def daily_name(challenge: Challenge) -> str:
    return signs_of(challenge).name_of(challenge.number, game_of(challenge))
