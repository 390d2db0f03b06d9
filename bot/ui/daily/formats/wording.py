"""What each format of the daily words in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.services.daily.attempts import Share
from bot.services.daily.posting import Post
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from renderer import Bar


@dataclass(frozen=True)
class Wording:
    """Each plain string is a message that has yet to be translated."""

    game: Callable[[Challenge], str]
    """The name of the day's game, with its grade if it has one."""
    poster_title: Callable[[Challenge], str]
    motto: str
    invitation: str
    """For the post, with the blank `time`."""
    points_rule: str
    ranking_rule: str
    """How one day's table is ordered."""
    tie_rule: str
    """How a longer table orders players with equal points."""
    secrets: Callable[[Challenge], list[str]]
    """What the standings may tell once the day has closed."""
    looking_back: Callable[[Post], str]
    """How the players did, for the next day's post."""
    shared: Callable[[Share], tuple[list[str], list[str]]]
    """The rows of a shared result, and the facts that follow its points."""
    bars: Callable[[list[Attempt]], list[Bar]]
    """A player's record at the dailies of this format."""
