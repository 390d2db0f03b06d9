"""How messages name a league's daily, and which buttons lead into it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.services.modes.leagues import League, ServerLeague, WorldLeague, league_by_id
from bot.storage.challenges import Challenge
from bot.ui import ids
from bot.ui.language import later, tr


class Signs(NamedTuple):
    name: str
    """The message that names one daily, with the blanks `number` and `game`."""
    play: ids.ButtonId
    """Opens whichever daily is today's."""
    standings: Callable[[int], ids.ButtonId]
    """Shows the standings of the daily with that number."""

    def name_of(self, number: int, game: str) -> str:
        return tr(self.name, number=number, game=game)


SIGNS: dict[type[League], Signs] = {
    ServerLeague: Signs(later("Daily #{number}: {game}"), ids.PlayToday(), ids.DayStandings),
    WorldLeague: Signs(later("The world's Five #{number}"), ids.PlayWorld(), ids.WorldStandings),
}


def signs_of(challenge: Challenge) -> Signs:
    return SIGNS[type(league_by_id(challenge.server_id))]
