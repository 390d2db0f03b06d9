import pytest

from bot.rules.game import Game
from bot.ui.board.knots import plain_reason
from tests.tables import layout, move


@pytest.mark.parametrize(
    ("board", "reserve", "lit", "words"),
    [
        ("7S/4C 2C 9C", "", "7S 4C", "The 4♣ needs the last 7, but lies on top of it."),
        (
            "2D/4C 7S/9H",
            "",
            "2D 4C 7S 9H",
            "The 4♣ needs the last 7, which lies under the 9♥. "
            "The 9♥ needs the last 2, which lies under the 4♣.",
        ),
        (
            "AC/TC AD/TD 2C 9C",
            "",
            "AC TC AD TD",
            "The 10♣ and 10♦ lie on top of every ace that is left, so they can never be paired.",
        ),
        (
            "QC/QD/JC KD 2C 9C",
            "JS KS",
            "QC QD JC JS KS KD",
            "The J♣ must wait for the reserve to clear. That takes a queen, "
            "but every queen lies under the J♣.",
        ),
    ],
)
def test_a_small_knot_is_told_by_its_cards(board, reserve, lit, words):
    reason = plain_reason(Game.begin(layout(board, reserve=reserve)))
    assert (tuple(sorted(reason.cards)), reason.words) == (move(lit), words)
