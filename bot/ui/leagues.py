"""How messages name a league's daily, and which button leads into it."""

from typing import NamedTuple

from bot.services.modes.leagues import League, ServerLeague, WorldLeague, league_by_id
from bot.storage.challenges import Challenge
from bot.ui import ids
from bot.ui.language import later, tr


class Signs(NamedTuple):
    """A league's wording and its Play button. `name` and `closed` must still go through `tr`."""

    name: str
    closed: str
    play: ids.ButtonId
    """Opens whichever daily is today's."""

    def name_of(self, number: int, game: str) -> str:
        return tr(self.name, number=number, game=game)


SIGNS: dict[type[League], Signs] = {
    ServerLeague: Signs(
        later("Daily #{number}: {game}"), later("Daily #{number} has closed."), ids.PlayToday()
    ),
    WorldLeague: Signs(
        later("The world's Five #{number}"),
        later("The world's Five #{number} has closed."),
        ids.PlayWorld(),
    ),
}


def signs_of(challenge: Challenge) -> Signs:
    return SIGNS[type(league_by_id(challenge.server_id))]
