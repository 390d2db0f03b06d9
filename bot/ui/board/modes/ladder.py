"""The board of a rated puzzle."""

from dataclasses import replace

from bot.services.modes.ladder import DOUBLED, LOWEST, rung_at
from bot.services.play import Turn
from bot.storage.ladder import Climb
from bot.ui import ids
from bot.ui.board.controls import control
from bot.ui.board.modes import puzzle
from bot.ui.board.rulebook import LESSONS
from bot.ui.language import number, tr
from bot.ui.screens import Button


def _caption(turn: Turn) -> str:
    rating = tr("rating {rating}", rating=number(turn.entry_as(Climb).new_rating))
    return f"{puzzle.rung_name(turn)} · {rating}"


def _opening(turn: Turn) -> str:
    task = f"**{puzzle.rung_name(turn)}** · {puzzle.MANNER.opening(turn)}"
    lesson = turn.entry_as(Climb).lesson
    return f"{task}\n{tr(LESSONS[lesson])}" if lesson else task


def _ending(turn: Turn) -> str:
    climb = turn.entry_as(Climb)
    rating = tr("Rating **{rating}**", rating=number(climb.new_rating))
    if climb.change:
        rating += f" ({climb.change:+})".replace("-", "−")
    if (rung := rung_at(climb.new_rating)) > rung_at(climb.rating):
        rating += f" · {tr('⬆️ **Up to rung {number}!**', number=rung)}"
    elif rung < rung_at(climb.rating):
        rating += f" · {tr('back to rung {number}', number=rung)}"
    return "\n".join(filter(None, [puzzle.how_it_ended(turn), rating, _small_print(turn)]))


def _small_print(turn: Turn) -> str:
    climb = turn.entry_as(Climb)
    if climb.new_rating == LOWEST:
        return f"-# {tr('A rating never falls below {lowest}.', lowest=LOWEST)}"
    if climb.number <= DOUBLED:
        return f"-# {tr('Your first {puzzles} puzzles count double.', puzzles=DOUBLED)}"
    return ""


def _afterwards(turn: Turn) -> list[Button]:
    return [*puzzle.MANNER.afterwards(turn), control(turn.saved, tr("Challenge"), ids.Challenge)]


MANNER = replace(
    puzzle.MANNER,
    caption=_caption,
    afterwards=_afterwards,
    ending=_ending,
    opening=_opening,
)
