"""A review's last page: a chart of how the game stood at each move of each try."""

from itertools import chain

from bot.rules.chances import Judgement
from bot.rules.game import Game
from bot.rules.review import Story
from bot.services.reviews import Reviewed
from bot.ui.board.modes import caption
from bot.ui.board.scenes import look_of
from bot.ui.language import later, tr
from bot.ui.screens import Picture, Screen
from bot.ui.words import labelled, stopped
from renderer import Chart, Column, Course, draw_chart

_EXACTLY = {
    Story.SLIPPED: later("This deal could be won, and the red move is where the win slipped."),
    Story.RECOVERED: later(
        "You found the way in the end. A red move is where an earlier try lost it."
    ),
    Story.WELL_PLAYED: later("Flawless: you kept the win in reach at every move."),
    Story.UNWINNABLE: later("This deal could not be won, so no move of yours lost it."),
    Story.STOPPED: later("You stopped, but none of your moves had lost the win."),
    Story.UNKNOWN: later("Whether this deal could be won is unknown: too many lines to search."),
}
_BY_CHANCES = {
    Story.SLIPPED: later("By what you could see, a red move clearly cost you chances."),
    Story.RECOVERED: later(
        "You won, with some good luck: a red move had clearly cost you chances."
    ),
    Story.WELL_PLAYED: later("Well played: you made no mistake."),
    Story.GOOD_LUCK: later(
        "No mistake, and good luck: most orders of the hidden cards would have lost."
    ),
    Story.BAD_LUCK: later(
        "That was bad luck: by what you could see, no other move was clearly better."
    ),
    Story.STOPPED: later("You made no mistake before you stopped."),
}


def chart_screen(reviewed: Reviewed) -> Screen:
    review, saved = reviewed.review, reviewed.turn.saved
    variant = saved.game.variant
    marks = {(moment.try_index, moment.move_index): moment.judgement for moment in review.moments}
    courses = tuple(
        Course(
            tr("Try {number}", number=reviewed.first_try + number),
            _ending(game),
            tuple(_column(each, (number, move) in marks) for move, each in enumerate(course)),
        )
        for number, (game, course) in enumerate(zip(review.tries, review.courses, strict=True))
    )
    measure = (
        tr("Share of moves that kept the win")
        if variant.open_piles
        else tr("Your chance of a win, by move")
    )
    # The chart has room for the moves of a whole win. A card counts as half a move if it leaves in
    # a pair, a whole move if it is parked, and a third if it leaves in a set of three.
    start = saved.game.start
    cards = [*chain(*start.board), *start.talon]
    moves = round(sum(1 / variant.move_size(card) for card in cards) * start.goal / start.size)
    moves = max(moves, *(len(course.columns) for course in courses))
    chart = Chart(tr("Review"), measure, courses, moves, look_of(saved.preferences))
    lines = [stopped(measure), *map(_course_in_words, courses)]
    picture = Picture(lambda: draw_chart(chart), lambda: "\n".join(lines), caption(reviewed.turn))
    story = tr((_EXACTLY if variant.open_piles else _BY_CHANCES)[review.story])
    if variant.is_all_luck:
        story = tr("The deal decides this game: no choice of moves can change whether it is won.")
    return Screen(story, picture=picture)


def _ending(game: Game) -> str:
    position = game.position
    if position.won:
        return tr("won")
    return tr("{cards} of {goal} cleared", cards=position.cleared, goal=position.goal)


def _column(judgement: Judgement | None, marked: bool) -> Column:
    if judgement is None:
        return Column(None)
    return Column(judgement.standing, "slip" if judgement.better else "find" if marked else None)


def _course_in_words(course: Course) -> str:
    parts = [labelled(course.label, course.ending)]
    for number, column in enumerate(course.columns, start=1):
        if column.mark == "slip":
            parts.append(tr("Move {number} is red.", number=number))
        elif column.mark:
            parts.append(tr("Move {number} was a good find.", number=number))
    return " ".join(parts)
