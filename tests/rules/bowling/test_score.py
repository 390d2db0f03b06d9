import pytest

from bot.rules.bowling.score import frames, is_over, next_ball, score

NINE_GUTTERS = (0,) * 18


@pytest.mark.parametrize(
    ("rolls", "total"), [((10,) * 12, 300), ((5,) * 21, 150), ((9, 0) * 10, 90), ((0,) * 20, 0)]
)
def test_whole_games(rolls, total):
    assert score(rolls) == total and is_over(rolls) and not is_over(rolls[:-1])


@pytest.mark.parametrize(
    ("tenth", "marks"),
    [
        ((3, 4), "34"),
        ((3, 7, 5), "3/5"),
        ((0, 10, 10), "-/X"),
        ((10, 3, 4), "X34"),
        ((10, 3, 7), "X3/"),
        ((10, 0, 10), "X-/"),
        ((10, 10, 0), "XX-"),
        ((10, 10, 10), "XXX"),
    ],
)
def test_every_shape_of_tenth_frame(tenth, marks):
    rolls = NINE_GUTTERS + tenth
    assert frames(rolls)[-1] == (marks, sum(tenth))
    assert is_over(rolls) and not is_over(rolls[:-1]) and next_ball(rolls[:-1]) == (10, len(tenth))


def test_a_total_waits_for_its_bonus():
    assert frames((10, 3)) == [("X", None), ("3", None)] and score((10, 3)) == 16
    assert frames((10, 3, 7, 2)) == [("X", 20), ("3/", 32), ("2", None)]
