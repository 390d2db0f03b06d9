import pytest

from bot.rules.game import Game
from bot.ui.board.knots import reason_in_a_puzzle
from tests.tables import layout, move


@pytest.mark.parametrize(
    ("board", "reserve", "lit", "words"),
    [
        ("7S/4C 2C 9C", "", "7S 4C", "The 4♣ now lies on the last 7."),
        (
            "2D/4C 7S/9H",
            "",
            "2D 4C 7S 9H",
            "The 4♣ needs the 7 under the 9♥, which needs the 2 under the 4♣.",
        ),
        (
            "AC/TC AD/TD 2C 9C",
            "",
            "AC TC AD TD",
            "Every ace that is left lies under its own partner: 10♣ and 10♦.",
        ),
        (
            "4H/7C/7S 4C",
            "",
            "4H 7C 7S 4C",
            "No order helps: say that you take 4♣ + 7♠ next. The 7♣ then lies on the last 4.",
        ),
        (
            "QC/QD/JC KD 2C 9C",
            "JS KS",
            "QC QD JC KD JS KS",
            "J♣ must wait until the reserve has a queen, but every queen lies under J♣.",
        ),
    ],
)
def test_a_small_knot_is_told_by_its_cards(board, reserve, lit, words):
    reason = reason_in_a_puzzle(Game.begin(layout(board, reserve=reserve)))
    assert (tuple(sorted(reason.cards)), reason.words, reason.plain) == (move(lit), words, True)
