from random import Random

import pytest

from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.position import play
from bot.rules.review import Story, review
from bot.rules.solver import solve, verdict
from bot.rules.variants import ELEVENS, FOURTEEN_OUT, NEPTUNE, OPEN_ELEVENS, SUIT_ELEVENS, TENS
from tests.rules.test_solver import played_at_random
from tests.tables import dealt


def solved(variant, deal):
    return Game.replay(variant, shuffled(deal), solve(dealt(variant, deal)).line)


@pytest.mark.parametrize("variant", [SUIT_ELEVENS, NEPTUNE, TENS], ids=lambda each: each.key)
def test_the_order_of_unseen_cards_changes_no_judgement(variant):
    game = played_at_random(variant, 3, moves=5)
    seen = len(game.deck) - len(game.position.talon)
    rest = Random(1).sample(game.deck[seen:], len(game.deck) - seen)
    other = Game.replay(variant, (*game.deck[:seen], *rest), game.moves)
    one, two = review((game,)), review((other,))
    assert game.deck != other.deck and game.moves
    assert (one.courses, one.moments, one.story) == (two.courses, two.moments, two.story)


@pytest.mark.parametrize("variant", [OPEN_ELEVENS, FOURTEEN_OUT], ids=lambda each: each.key)
def test_with_open_piles_the_slip_is_exact_and_the_better_move_wins(variant):
    games = [played_at_random(variant, deal) for deal in (2, 5, 7, 9)]
    slipped = [game for game in games if verdict(game).slip]
    assert slipped
    for game in slipped:
        found = review((game,))
        (moment,) = [each for each in found.moments if each.judgement.better]
        assert found.story is Story.SLIPPED and moment.move_index + 1 == verdict(game).slip
        assert solve(play(game.history[moment.move_index], moment.judgement.better)).won


@pytest.mark.parametrize(
    ("tries", "story"),
    [
        ([played_at_random(ELEVENS, 1)], Story.BAD_LUCK),
        ([solved(ELEVENS, 15891)], Story.GOOD_LUCK),
        ([played_at_random(OPEN_ELEVENS, 1)], Story.UNWINNABLE),
        ([solved(OPEN_ELEVENS, 7)], Story.WELL_PLAYED),
        ([solved(OPEN_ELEVENS, 7).rewound(3)], Story.STOPPED),
        ([played_at_random(OPEN_ELEVENS, 7), solved(OPEN_ELEVENS, 7)], Story.RECOVERED),
    ],
)
def test_the_story_of_a_game(tries, story):
    assert review(tuple(tries)).story is story


def test_out_of_budget_it_says_unknown(monkeypatch):
    monkeypatch.setattr("bot.rules.review._BUDGET", 5)
    found = review((played_at_random(FOURTEEN_OUT, 21),))
    assert found.story is Story.UNKNOWN and None in found.courses[0]
