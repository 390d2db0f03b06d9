"""Stepping through a solution, or through why a move lost."""

from dataclasses import replace
from functools import reduce

from discord import ButtonStyle

from bot.rules.game import Game
from bot.services.reviews import Walk
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.board.knots import plain_reason
from bot.ui.board.modes import MANNERS, caption
from bot.ui.board.scenes import Marks, look_of
from bot.ui.language import tr
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.words import joined


def walk_screen(walk: Walk, at: ids.AtStep) -> Screen:
    """A page for each move, and for a loss one more, with the knot."""
    saved, losing = walk.turn.saved, isinstance(at, ids.ShowWhy)
    last = len(walk.line) - (not losing)
    step = max(0, min(at.step, last))
    game = reduce(Game.after, walk.line[:step], walk.start)
    words, marks = _why(walk, game, step) if losing else _solution(walk, step)
    picture = picture_of(game, None, look_of(saved.preferences), caption(walk.turn), marks=marks)
    steps = [
        Button(tr("Back"), replace(at, step=step - 1), disabled=not step),
        Button(f"{step + 1} / {last + 1}", ids.Empty(0), disabled=True),
        Button(tr("Forward"), replace(at, step=step + 1), ButtonStyle.primary, step == last),
    ]
    screen = Screen(words, [steps, *wrapped(_ways_out(walk, at))], picture)
    return screen.in_words() if saved.preferences.text_only else screen


def _solution(walk: Walk, step: int) -> tuple[str, Marks]:
    move = walk.line[step]
    parts = [tr("**Solution:** the starred {cards}.", cards=joined(move))]
    if step == len(walk.line) - 1:
        parts.append(tr("After that, no order of moves can lose."))
    if not walk.start.variant.open_piles:
        parts.append(tr("This uses hindsight: it knows the hidden cards."))
    return " ".join(parts), Marks(starred=move)


def _why(walk: Walk, game: Game, step: int) -> tuple[str, Marks]:
    heading = tr("**Why {made} loses.**", made=joined(walk.start.moves[-1]))
    if step == len(walk.line) and (reason := plain_reason(game)):
        return f"{heading} {reason.words}", Marks(lit=reason.cards)
    move = walk.line[step]
    best = tr("Nothing here gets further than the starred {cards}.", cards=joined(move))
    return f"{heading} {best}", Marks(starred=move)


def _ways_out(walk: Walk, at: ids.AtStep) -> list[Button]:
    if walk.turn.mode.short:
        buttons = MANNERS[walk.turn.mode].afterwards(walk.turn)
        return [each for each in buttons if not isinstance(each.id, type(at))]
    return [
        Button(tr("Try from here"), ids.TryFrom(at.game, at.try_number, at.moves)),
        Button(tr("Review"), ids.ReviewPage(at.game, 0)),
    ]
