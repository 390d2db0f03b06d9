"""Explanations and solutions of short puzzles, checked by the plain rules alone."""

from functools import reduce
from random import Random

import pytest

from bot.rules import rungs
from bot.rules.cards import COURTS
from bot.rules.misses import misses_in, shortest_solution
from bot.rules.position import legal_moves, play
from bot.rules.rungs import find_puzzles, rung_of
from bot.rules.solver import solve
from tests.tables import layout


def reachable(position):
    seen = [position]
    for each in seen:
        seen += {play(each, made) for made in legal_moves(each)}.difference(seen)
    return seen


def cannot_lose(position):
    return not any(each.stuck for each in reachable(position))


def legally(position, made):
    assert made in legal_moves(position)
    return play(position, made)


@pytest.mark.parametrize("rung", [1, 3, 5])
def test_the_misses_are_all_the_moves_that_lose(rung):
    *_, (_, puzzle) = find_puzzles(rung, Random(100 + rung))
    winnable = {each for each in reachable(puzzle) if solve(each).won}
    losing = {
        (at, made) for at in winnable for made in legal_moves(at) if play(at, made) not in winnable
    }
    assert set(misses_in(puzzle)) == losing and losing


@pytest.mark.parametrize("rung", [1, 3, 4, 6])
def test_a_solution_ends_just_when_no_order_can_lose(rung):
    *_, (_, puzzle) = find_puzzles(rung, Random(rung))
    *before, last = shortest_solution(puzzle)
    position = reduce(legally, before, puzzle)
    assert not cannot_lose(position) and cannot_lose(legally(position, last))


def test_the_third_and_fourth_rungs_are_small_and_the_third_has_no_court_cards():
    found = [
        each for rung in (4, 5) for seed in range(3) for each in find_puzzles(rung, Random(seed))
    ]
    assert all(puzzle.size <= max(14, 8 + 2 * rung) for rung, puzzle in found if rung <= 4)
    low = [card for rung, puzzle in found if rung <= 3 for pile in puzzle.board for card in pile]
    assert low and not any(card.rank in COURTS for card in low)


def test_a_puzzle_may_not_have_more_than_400_positions(monkeypatch):
    large = layout("9C/2H/KH/9H 4H/5D/QC 5S/TD/5C QD/JH/KD/6H 7C/9D/6C/2D AS/6S/2S 9S/JC/2C")
    monkeypatch.setattr(rungs, "_explains_itself", lambda *_: True)
    assert len(reachable(large)) > 400 and rung_of(large) is None
    monkeypatch.setattr(rungs, "_MOST_STATES", 600)
    assert rung_of(large) == 7
