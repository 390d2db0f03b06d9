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
    """A mode's words, buttons and marks. The defaults suit a whole deal with hints and undos."""

    caption: Callable[[Turn], str]
    giving_up: Callable[[Turn], str]
    """The question that asks the player to confirm giving up."""
    afterwards: Callable[[Turn], list[Button]]
    """The buttons of a game that has ended."""
    ending: Callable[[Turn], str] = how_it_ended
    opening: Callable[[Turn], str] = lambda turn: opening(turn.saved.game.position)
    controls: Callable[[Turn], list[Button]] = in_play
    rules: Callable[[Turn], Screen] = _rules
    news: Callable[[Turn], str] = news_and_knot
    marks: Callable[[Turn], Marks] = pointers
    banner: Callable[[Turn], Ending | None] = lambda turn: turn.saved.outcome
    heading: Callable[[Turn], str] = lambda _: ""
    """A heading for the picture. If it is empty, the picture has the game's title."""
    picture: Callable[[Turn], Picture | None] = lambda _: None
    """A picture to show in place of the board, such as a result card."""
