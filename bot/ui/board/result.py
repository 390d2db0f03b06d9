"""The result card of a finished Five."""

from bot.storage.attempts import Attempt
from bot.ui.board.scenes import USUAL_LOOK
from bot.ui.language import number, tr
from bot.ui.leagues import signs_of
from bot.ui.screens import Picture
from bot.ui.words import duration, labelled, stopped
from renderer import Look, ResultCard, Tile, draw_result


def result_card(attempt: Attempt, streak: int, caption: str, look: Look = USUAL_LOOK) -> Picture:
    challenge, (solved, _, seconds) = attempt.challenge, attempt.result
    marks = tuple(mark == "+" for mark in attempt.marks)
    card = ResultCard(
        signs_of(challenge).name_of(challenge.number, tr("The Five")),
        tr("A perfect Five!") if all(marks) else tr("Solved {solved} of 5", solved=solved),
        marks,
        (
            Tile(tr("Time"), duration(seconds) if solved else "–"),
            Tile(tr("Streak"), number(streak)),
        ),
        look,
    )
    headline = card.headline if all(marks) else stopped(card.headline)
    words = " ".join([headline, *(labelled(tile.label, tile.value) for tile in card.tiles)])
    return Picture(lambda: draw_result(card), lambda: words, caption, (card,))
