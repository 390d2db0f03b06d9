"""What each format of the daily words in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.services.daily.attempts import Share
from bot.services.daily.posting import Post
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.ui.screens import Screen
from renderer import Bar


@dataclass(frozen=True)
class Wording:
    """Each plain string is a message that has yet to be translated."""

    game: Callable[[Challenge], str]
    """The name of the day's game, with its grade if it has one."""
    poster_title: Callable[[Challenge], str]
    motto: str
    stakes: Callable[[Challenge], list[str]]
    """What follows the daily's name in the first line of its post."""
    invitation: Callable[[Post], list[str]]
    """The lines that follow that one while the daily is open."""
    looking_back: Callable[[Post, str], list[str]]
    """In the next day's post, how the players did. It is given its heading, such as "Yesterday"."""
    table: Callable[[Post, str], list[str]]
    """In its own post, how the players are doing. It is given its heading too."""
    points_rule: str
    ranking_rule: str
    """How one day's table is ordered."""
    tie_rule: str
    """How a longer table orders players with equal points."""
    secrets: Callable[[Challenge], list[str]]
    """What the standings may tell once the day has closed."""
    shared: Callable[[Share], Screen]
    """A shared result, without its first line and its button."""
    bars: Callable[[list[Attempt]], list[Bar]]
    """A player's record at the dailies of this format."""
