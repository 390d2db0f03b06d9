from random import Random

import pytest

from bot.rules.dealer import find_deal
from bot.rules.errors import NoDealFound
from bot.rules.grades import Grade, Player, has_grade, measure_grades
from bot.rules.variants import ELEVENS, OPEN_ELEVENS
from tests.tables import dealt


@pytest.mark.parametrize(
    ("deal", "grades"),
    [(2, ["easy"]), (42, ["medium"]), (9, ["hard"]), (7, ["expert"]), (1, []), (20480, [])],
)
def test_a_deal_has_one_grade_at_most_and_none_if_it_cannot_be_won(deal, grades):
    assert [grade for grade in Grade if has_grade(grade, dealt(OPEN_ELEVENS, deal))] == grades


def test_each_player_wins_more_than_the_one_before():
    wins = measure_grades(OPEN_ELEVENS, range(1, 41))["winnable"].wins
    assert sorted(Player, key=wins.get) == list(Player)


def test_a_search_for_a_deal_ends():
    with pytest.raises(NoDealFound):
        find_deal(ELEVENS, lambda _: False, Random(1))
