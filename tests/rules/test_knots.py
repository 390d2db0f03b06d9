"""Knots and rungs, against a search of every move that knows nothing of the product's."""

from fractions import Fraction
from functools import cache
from itertools import chain, combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.cards import COURTS, DECK
from bot.rules.deadlocks import deadlock_in
from bot.rules.game import Game
from bot.rules.grades import Player
from bot.rules.knots import SMALL, knot_in
from bot.rules.lines import downfall, is_decided, solution, winning_move
from bot.rules.position import Position, legal_moves, play
from bot.rules.rungs import RUNGS, chance_of, find_puzzles, sight
from bot.rules.variants import FOURTEEN_OUT, OPEN_ELEVENS, VARIANTS
from tests.tables import layout, move


@cache
def endings(position):
    """Whether each order of moves wins."""
    after = [endings(play(position, each)) for each in legal_moves(position)]
    return frozenset(chain(*after) if after else [not any(position.board)])


def family(variant, card):
    return min(card.rank, variant.pairs.total - card.rank) if card not in variant.set_cards else 0


@cache
def knot_size(position):
    def alone(group):
        board = [[c for c in p if family(position.variant, c) in group] for p in position.board]
        return position._replace(board=tuple(map(tuple, board)), size=99)

    families = {family(position.variant, card) for card in chain(*position.board)}
    groups = [alone(g) for n in range(len(families)) for g in combinations(families, n + 1)]
    return min((sum(map(len, g.board)) for g in groups if True not in endings(g)), default=None)


@st.composite
def games(draw):
    """Up to 14 cards in whole pairs and sets, a few moves in."""
    rng, variant = Random(draw(st.integers())), draw(st.sampled_from([OPEN_ELEVENS, FOURTEEN_OUT]))
    deck = rng.sample(DECK, len(DECK))
    sets = rng.choice((0, 2)) if variant.sets else 0
    cards = [card for rank in COURTS for card in [c for c in deck if c.rank == rank][:sets]]
    for card in deck[:20]:
        partners = [each for each in variant.partners[card] if each not in cards]
        if card not in cards and partners and len(cards) < 14:
            cards += [card, partners[0]]
    rng.shuffle(cards)
    count = rng.randint(3, 6)
    board = tuple(tuple(cards[cell::count]) for cell in range(count))
    game = Game.begin(Position(variant, board, (), (), len(cards)))
    for _ in range(rng.randrange(4)):
        if moves := legal_moves(game.position):
            game = game.after(rng.choice(moves))
    return game


@given(games())
def test_a_position_is_lost_exactly_if_it_has_a_knot_and_ours_is_the_smallest(game):
    knot = knot_in(game)
    assert (knot is None) == (True in endings(game.position))
    assert (knot and len(knot.cards)) == knot_size(game.position)


@given(games())
def test_it_is_decided_exactly_if_every_order_wins(game):
    assert is_decided(game.position) == (endings(game.position) == {True})


@given(games())
def test_no_card_of_a_deadlock_can_ever_leave(game):
    if deadlock := deadlock_in(game):
        waiting, gone = {wait.card for wait in deadlock.waits}, set(chain(*deadlock.line))
        alone = [[c for c in p if c in deadlock.cards] for p in game.position.board]
        ahead = [game.position._replace(board=tuple(map(tuple, alone)))]
        for each in deadlock.line:
            assert each in legal_moves(ahead[0])
            ahead = [play(ahead[0], each)]
        for position in ahead:
            gone.update(*legal_moves(position))
            ahead += [play(position, each) for each in legal_moves(position)]
        assert waiting and waiting.isdisjoint(gone)
    else:
        assert (knot_size(game.position) or 99) > SMALL


@given(games())
def test_a_solution_ends_decided_and_a_downfall_in_a_deadlock(game):
    if True not in endings(game.position):
        assert deadlock_in(game.again((*game.moves, *downfall(game))))
    elif line := solution((game.position, ())):
        assert endings(game.again((*game.moves, *line)).position) == {True}


@pytest.mark.parametrize(
    "variant", [each for each in VARIANTS.values() if not each.open_piles], ids=lambda v: v.key
)
def test_with_no_talon_left_no_order_loses(variant):
    for seed in range(5):
        rng = Random(seed)
        while (position := Game.replay(variant, tuple(rng.sample(DECK, 52))).position).talon:
            while position.talon and (moves := legal_moves(position)):
                position = play(position, moves[0])
            if not position.talon:
                break
        assert is_decided(position)
        assert position.won or endings(position) == {True}


def test_among_equal_knots_it_is_the_one_just_played():
    game = Game.begin(layout("2C/9C 7S/4C/AC TC"))
    assert knot_in(game).families == ((2, 9),)
    assert knot_in(game.after(move("AC+TC"))).families == ((4, 7),)


def test_the_right_move_is_the_nearest_that_wins():
    position = layout("7S/4C 4D 7C AC TC")
    assert winning_move(position, move("4D+7C")) == move("4C+7C")
    assert winning_move(position, move("AC+TC")) == move("AC+TC")


@pytest.mark.parametrize("rung", RUNGS)
def test_a_puzzle_is_as_hard_as_its_rung_says(rung):
    @cache
    def chance(position, seen):
        if True not in endings(position) or position.won:
            return Fraction(position.won)
        after = [play(position, each) for each in legal_moves(position)]
        left = [
            each for each in after if True in endings(each) or not seen or seen < knot_size(each)
        ]
        return sum(chance(each, seen) for each in left) / len(left)

    *_, (found, puzzle) = find_puzzles(rung, Random(rung))
    assert found == rung and sight(puzzle) in (2 * rung - 1, 2 * rung)
    assert puzzle.size <= 12 + 2 * rung and max(map(len, puzzle.board)) <= 6
    assert 0 < chance(puzzle, 0) <= Fraction(1, 4)
    assert rung < 3 or chance_of(Player.CAREFUL, puzzle) < 0.2001
    if rung <= 5:
        assert chance(puzzle, sight(puzzle) - 1) < Fraction(4, 5) <= chance(puzzle, sight(puzzle))
