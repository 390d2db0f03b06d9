"""The texts that differ between the formats of the daily: a whole deal, and the Five."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.services.daily.attempts import Share
from bot.services.daily.posting import DailyPost
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.ui.screens import Button, Picture, Screen
from renderer import Bar


@dataclass(frozen=True)
class Sample:
    """Part of a closed daily, for the next post to show."""

    words: str
    picture: Picture
    button: Button


@dataclass(frozen=True)
class Wording:
    """One format's texts. The `str` fields are still in English, so show them with `tr`."""

    game: Callable[[Challenge], str]
    """The name of the day's game, with its grade if it has one."""
    poster_title: Callable[[Challenge], str]
    motto: str
    stakes: Callable[[Challenge], list[str]]
    """What follows the daily's name in the first line of its post."""
    invitation: Callable[[DailyPost], list[str]]
    """The lines under the post's first line, while the daily is open."""
    looking_back: Callable[[DailyPost, str], list[str]]
    """This daily's results, for the next day's post. The `str` is a heading, like "Yesterday"."""
    table: Callable[[DailyPost, str], list[str]]
    """This daily's standings, for its own post. The `str` is a heading, like "Today"."""
    points_rule: str
    ranking_rule: str
    """How one day's table is ordered."""
    tie_rule: str
    """How a table of several days orders players with equal points."""
    secrets: Callable[[Challenge], list[str]]
    """What the standings reveal only once the day has closed, such as the deal's number."""
    shared: Callable[[Share], Screen]
    """A shared result, without its first line and its button."""
    bars: Callable[[list[Attempt]], list[Bar]]
    """The bars of `/daily stats` that sum up a player's attempts at dailies of this format."""
    sample: Callable[[DailyPost], Sample | None] = lambda _: None
    """What this daily's post shows of the daily before, in place of its own poster."""
