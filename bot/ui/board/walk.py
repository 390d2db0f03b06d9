""" "Show solution" and "Show why": one screen for a short puzzle, a page per move for a deal."""

from dataclasses import replace
from functools import reduce

from discord import ButtonStyle

from bot.rules.game import Game
from bot.services.reviews import Walk
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.board.controls import control
from bot.ui.board.knots import plain_reason
from bot.ui.board.modes import MANNERS, caption, puzzle
from bot.ui.board.scenes import Marks, look_of
from bot.ui.board.screens import board_screen
from bot.ui.language import tr, tr_n
from bot.ui.screens import Button, Rows, Screen, wrapped
from bot.ui.words import joined


def walk_screen(walk: Walk, at: ids.AtStep) -> Screen:
    return (_all_at_once if walk.turn.mode.short else _one_step)(walk, at)


def _screen(walk: Walk, game: Game, words: str, marks: Marks, rows: Rows) -> Screen:
    turn, preferences = walk.turn, walk.turn.saved.preferences
    heading = MANNERS[turn.mode].heading(turn)
    picture = picture_of(game, None, look_of(preferences), caption(turn), (), marks, heading)
    screen = Screen(words, rows, picture)
    return screen.in_words() if preferences.text_only else screen


def _all_at_once(walk: Walk, at: ids.AtStep) -> Screen:
    turn = walk.turn
    if isinstance(at, ids.ShowWhy):  # Older messages have this button. The board now says why.
        return board_screen(turn)
    others = MANNERS[turn.mode].afterwards(turn)
    buttons = [each for each in others if not isinstance(each.id, ids.ShowSolution)]
    buttons.append(control(turn.saved, tr("Back to the miss"), ids.KeepPlaying))
    words, marks = puzzle.solution_words(walk.line), Marks(numbered=walk.line)
    return _screen(walk, walk.start, words, marks, wrapped(buttons))


def _one_step(walk: Walk, at: ids.AtStep) -> Screen:
    """One page of the walk. Each move has a page, and "Show why" adds a last one with the cause."""
    losing = isinstance(at, ids.ShowWhy)
    last = len(walk.line) - (not losing)
    step = max(0, min(at.step, last))
    game = reduce(Game.after, walk.line[:step], walk.start)
    words, marks = _why(walk, game, step) if losing else _solution(walk, step)
    steps = [
        Button(tr("Back"), replace(at, step=step - 1), disabled=not step),
        Button(f"{step + 1} / {last + 1}", ids.Empty(0), disabled=True),
        Button(tr("Forward"), replace(at, step=step + 1), ButtonStyle.primary, step == last),
    ]
    ways_out = [
        Button(tr("Try from here"), ids.TryFrom(at.game, at.try_number, at.moves)),
        Button(tr("Review"), ids.ReviewPage(at.game, 0)),
    ]
    return _screen(walk, game, words, marks, [steps, ways_out])


def _solution(walk: Walk, step: int) -> tuple[str, Marks]:
    move = walk.line[step]
    parts = [tr("**Solution:** {cards}.", cards=joined(move))]
    if step == len(walk.line) - 1:
        parts.append(tr("After that, no order of moves can lose."))
    if not walk.start.variant.open_piles:
        parts.append(tr("This uses hindsight: it knows the hidden cards."))
    return " ".join(parts), Marks(ticked=move)


def _why_heading(walk: Walk) -> str:
    return tr("**Why {made} loses.**", made=joined(walk.start.moves[-1]))


def _why(walk: Walk, game: Game, step: int) -> tuple[str, Marks]:
    parts = [_why_heading(walk)]
    if step == len(walk.line) and (reason := plain_reason(game)):
        if step:
            parts.append(
                tr_n(
                    "The best play leads here after {count} more move, which Back shows.",
                    "The best play leads here after {count} more moves, which Back shows.",
                    step,
                )
            )
        return " ".join([*parts, reason.words]), Marks(lit=reason.cards)
    move = walk.line[step]
    parts.append(tr("Nothing here gets further than {cards}.", cards=joined(move)))
    return " ".join(parts), Marks(ticked=move)
