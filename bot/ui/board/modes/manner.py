"""What a mode decides about its board."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.services.play import Turn
from bot.ui.board.controls import in_play
from bot.ui.board.rulebook import opening, rules_screen
from bot.ui.board.scenes import Marks
from bot.ui.board.status import how_it_ended, news_and_knot, pointers
from bot.ui.screens import Button, Picture, Screen
from renderer import Ending


def _rules(turn: Turn) -> Screen:
    return rules_screen(turn.saved.game.variant, grade=turn.saved.grade, mode=turn.mode)


@dataclass(frozen=True)
class Manner:
    """The defaults are those of a whole deal with assists."""

    caption: Callable[[Turn], str]
    giving_up: Callable[[Turn], str]
    """The question before it."""
    afterwards: Callable[[Turn], list[Button]]
    """The ending's buttons."""
    ending: Callable[[Turn], str] = how_it_ended
    opening: Callable[[Turn], str] = lambda turn: opening(turn.saved.game.position)
    controls: Callable[[Turn], list[Button]] = in_play
    rules: Callable[[Turn], Screen] = _rules
    news: Callable[[Turn], str] = news_and_knot
    marks: Callable[[Turn], Marks] = pointers
    banner: Callable[[Turn], Ending | None] = lambda turn: turn.saved.outcome
    heading: Callable[[Turn], str] = lambda _: ""
    """For the picture, in place of the game's title."""
    picture: Callable[[Turn], Picture | None] = lambda _: None
    """Another picture, in place of the board."""
