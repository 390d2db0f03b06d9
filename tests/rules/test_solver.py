from random import Random

import pytest

from bot.rules.dealer import find_deal, lasts, winnable
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.position import legal_moves, play
from bot.rules.solver import solve, verdict
from bot.rules.variants import ELEVENS, FOURTEEN_OUT, OPEN_ELEVENS, SUIT_ELEVENS, VARIANTS
from tests.tables import dealt, move, table


def brute_force(position):
    """The most cards that can be cleared, by trying every legal move everywhere."""
    best, seen, stack = 0, set(), [position]
    while stack:
        here = stack.pop()
        key = (frozenset(here.exposed), frozenset(here.reserve), len(here.talon))
        if key not in seen:
            seen.add(key)
            best = max(best, here.cleared)
            stack += [play(here, move) for move in legal_moves(here)]
    return best


def played_at_random(variant, deal, moves=52):
    rng, game = Random(deal), Game.replay(variant, shuffled(deal))
    while (legal := legal_moves(game.position)) and len(game.moves) < moves:
        game = game.after(rng.choice(legal))
    return game


def short_position(variant, deal):
    """Small enough for brute force, which takes minutes on whole deals."""
    if variant.open_piles:
        return played_at_random(variant, deal, moves=9 if variant.slots else 14).position
    position = played_at_random(variant, deal, moves=deal % 5 * 4).position
    return position._replace(talon=position.talon[:12])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_solver_agrees_with_brute_force_and_its_line_gets_there(variant):
    for deal in range(1, 31):
        position = short_position(variant, deal)
        solution = solve(position)
        assert solution.cleared == brute_force(position), deal
        for made in solution.line:
            assert made in legal_moves(position)
            position = play(position, made)
        assert (position.cleared, position.won) == (solution.cleared, solution.won)


def test_the_verdict_names_the_move_that_lost_the_game():
    lost = [played_at_random(SUIT_ELEVENS, deal) for deal in range(1, 60)]
    slipped = [game for game in lost if game.position.stuck and winnable(game.history[0])]
    assert slipped
    for game in slipped:
        slip = verdict(game).slip
        assert winnable(game.history[slip - 1]) and not winnable(game.history[slip])


def test_a_hopeless_deal_has_no_slip():
    found = verdict(played_at_random(ELEVENS, 1))
    assert (found.best.won, found.best.cleared, found.slip) == (False, 2, None)


def test_duds_are_the_deals_that_cannot_last_eight_moves():
    for deal in range(1, 100):  # In classic Elevens every line has the same length.
        assert lasts(dealt(ELEVENS, deal)) == (len(played_at_random(ELEVENS, deal).moves) >= 8)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_winnable_deal_is_found(variant):
    assert solve(dealt(variant, find_deal(variant, winnable, Random(1)))).won


def test_out_of_budget_the_solver_says_unknown_and_never_guesses():
    lost = [played_at_random(FOURTEEN_OUT, deal) for deal in range(1, 25)]
    verdicts = [(game, verdict(game, budget=60)) for game in lost if game.position.stuck]
    assert any(not found.best.exact for _, found in verdicts)
    assert any(found.slip for _, found in verdicts)
    for game, found in verdicts:
        if found.slip:
            assert brute_force(game.history[found.slip]) < 52


def test_on_whole_deals_of_open_elevens_it_agrees_with_a_search_of_every_move():
    for deal in range(1, 16):
        position = dealt(OPEN_ELEVENS, deal)
        assert solve(position).cleared == brute_force(position), deal


def test_it_matters_which_jack_is_parked():
    position = table(OPEN_ELEVENS, "JC KH/QS/KS/JS", reserve="QH", talon="")
    assert solve(position).won and not solve(play(position, move("JC"))).won


@pytest.mark.parametrize("deal", [21, 64])
def test_hard_deals_of_fourteen_out_are_settled(deal):
    assert solve(dealt(FOURTEEN_OUT, deal)).exact
