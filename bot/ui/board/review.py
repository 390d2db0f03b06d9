"""A review's pages: the chart of the game, and then each move that mattered on its board."""

from dataclasses import replace
from itertools import chain

from discord import ButtonStyle

from bot.rules.chances import Judgement
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.review import Moment, Story
from bot.services.reviews import Reviewed
from bot.ui import ids
from bot.ui.board.modes import caption
from bot.ui.board.scenes import describe, face_of, look_of, scene_of
from bot.ui.language import later, tr, tr_n
from bot.ui.screens import Button, Picture, Screen
from bot.ui.words import joined, labelled, stopped
from renderer import Chart, Column, Course, draw_board, draw_chart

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


def review_screen(reviewed: Reviewed, page: int = 0) -> Screen:
    moments, saved = reviewed.review.moments, reviewed.turn.saved
    page = max(0, min(page, len(moments)))
    screen = _moment(reviewed, moments[page - 1]) if page else _overview(reviewed)
    if moments:
        steps = [
            Button(tr("Previous"), ids.ReviewPage(saved.id, page - 1), disabled=not page),
            Button(f"{page + 1} / {len(moments) + 1}", ids.Empty(0), disabled=True),
            Button(
                tr("Next"),
                ids.ReviewPage(saved.id, page + 1),
                ButtonStyle.primary,
                page == len(moments),
            ),
        ]
        screen = replace(screen, rows=[steps])
    return screen.in_words() if saved.preferences.text_only else screen


def _overview(reviewed: Reviewed) -> Screen:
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
    # Of the cards that must leave, set cards go singly or in threes, and the others in pairs.
    start = saved.game.start
    cards = [*chain(*start.board), *start.talon]
    moves = round(sum(1 / variant.move_size(card) for card in cards) * start.goal / start.size)
    moves = max(moves, *(len(course.columns) for course in courses))
    chart = Chart(tr("Review"), measure, courses, moves, look_of(saved.preferences))
    lines = [stopped(measure), *map(_course_in_words, courses)]
    picture = Picture(lambda: draw_chart(chart), lambda: "\n".join(lines), caption(reviewed.turn))
    story = tr((_EXACTLY if variant.open_piles else _BY_CHANCES)[review.story])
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


def _moment(reviewed: Reviewed, moment: Moment) -> Screen:
    whole, judgement = reviewed.review.tries[moment.try_index], moment.judgement
    game, made = whole.rewound(moment.move_index), whole.moves[moment.move_index]
    heading = tr(
        "**Try {number}, move {move}.**",
        number=reviewed.first_try + moment.try_index,
        move=moment.move_index + 1,
    )
    starred = judgement.better or made
    scene = replace(
        scene_of(game, None, look_of(reviewed.turn.saved.preferences)),
        fresh=frozenset(map(face_of, starred)),
    )
    picture = Picture(lambda: draw_board(scene), lambda: describe(game), caption(reviewed.turn))
    words = _exact_words if game.variant.open_piles else _chance_words
    return Screen(f"{heading} {words(game, joined(made), judgement)}", picture=picture)


def _exact_words(game: Game, made: str, judgement: Judgement) -> str:
    moves = len(legal_moves(game.position))
    share = tr_n(
        "Of {moves} moves, {count} kept the win.",
        "Of {moves} moves, {count} kept the win.",
        round(judgement.standing * moves),
        moves=moves,
    )
    if judgement.better:
        sentence = tr(
            "You played {made}, which lost the game. The starred {better} wins.",
            made=made,
            better=joined(judgement.better),
        )
    else:
        sentence = tr(
            "Well found: the starred {made}. {worse} would have lost.",
            made=made,
            worse=joined(judgement.worse),
        )
    return f"{sentence} {share}"


def _chance_words(_: Game, made: str, judgement: Judgement) -> str:
    sentence = later(
        "Well chosen: the starred {made} wins {chance} times in 100, "
        "but {other} only {other_chance}."
    )
    if judgement.better:
        sentence = later(
            "Your {made} wins {chance} times in 100, but the starred {other} wins {other_chance}."
        )
    return tr(
        sentence,
        made=made,
        chance=round(100 * judgement.chance),
        other=joined(judgement.better or judgement.worse),
        other_chance=round(100 * judgement.other_chance),
    )
