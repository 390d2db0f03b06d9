"""Explanations and solutions of short puzzles, checked by the plain rules alone."""

from functools import reduce
from random import Random

import pytest

from bot.rules import rungs
from bot.rules.cards import COURTS
from bot.rules.deadlocks import visible_cause
from bot.rules.misses import explanation, misses_in, shortest_solution
from bot.rules.position import legal_moves, play
from bot.rules.rungs import RUNGS, find_puzzles, rung_of
from bot.rules.solver import solve
from tests.tables import TEN_CARDS, layout, move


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


@pytest.mark.parametrize("rung", RUNGS)
def test_every_miss_is_explained_by_legal_moves_and_cards_that_can_never_leave(rung):
    *_, (_, puzzle) = find_puzzles(rung, Random(100 + rung))
    winnable = {each for each in reachable(puzzle) if solve(each).won}
    losing = {
        (at, made) for at in winnable for made in legal_moves(at) if play(at, made) not in winnable
    }
    assert set(misses_in(puzzle)) == losing and losing
    for lost in {play(*each) for each in losing}:
        line, waits, forced = explanation(lost)
        assert len(line) <= 6 and 1 <= len({wait.needs[0].rank for wait in waits}) <= 3
        on_the_way = [reduce(legally, line[:step], lost) for step in range(len(line) + 1)]
        assert forced == all(len(legal_moves(each)) == 1 for each in on_the_way[:-1])
        for later in reachable(on_the_way[-1]):
            assert {wait.card for wait in waits} <= {card for pile in later.board for card in pile}


@pytest.mark.parametrize("rung", [1, 3, 4, 6])
def test_a_solution_ends_just_when_no_order_can_lose(rung):
    *_, (_, puzzle) = find_puzzles(rung, Random(rung))
    *before, last = shortest_solution(puzzle)
    position = reduce(legally, before, puzzle)
    assert not cannot_lose(position) and cannot_lose(legally(position, last))


def test_a_cause_that_shows_at_once_needs_no_moves():
    line, (wait,), _ = explanation(play(TEN_CARDS, move("4D+7C")))
    assert not line and (wait.card, wait.needs) == (*move("4C"), move("7S"))


def test_of_the_lines_that_stop_when_the_cause_shows_the_longest_is_given():
    def lengths(position, most):
        if visible_cause(position):
            return [0]
        later = [play(position, made) for made in legal_moves(position) if most]
        return [1 + length for each in later for length in lengths(each, most - 1)]

    *_, (_, puzzle) = find_puzzles(7, Random(107))
    lost = [play(*each) for each in misses_in(puzzle)]
    assert [len(explanation(each).line) for each in lost] == [max(lengths(e, 6)) for e in lost]
    assert any(len(set(lengths(each, 6))) > 1 for each in lost)


def test_the_third_and_fourth_rungs_are_small_and_the_third_has_no_court_cards():
    found = [
        each for rung in (4, 5) for seed in range(3) for each in find_puzzles(rung, Random(seed))
    ]
    assert all(puzzle.size <= max(14, 8 + 2 * rung) for rung, puzzle in found if rung <= 4)
    low = [card for rung, puzzle in found if rung <= 3 for pile in puzzle.board for card in pile]
    assert low and not any(card.rank in COURTS for card in low)


def test_a_puzzle_may_not_have_more_than_400_positions(monkeypatch):
    large = layout("9C/2H/KH/9H 4H/5D/QC 5S/TD/5C QD/JH/KD/6H 7C/9D/6C/2D AS/6S/2S 9S/JC/2C")
    monkeypatch.setattr(rungs, "explanation", lambda _: True)
    assert len(reachable(large)) > 400 and rung_of(large) is None
    monkeypatch.setattr(rungs, "_MOST_STATES", 600)
    assert rung_of(large) == 7
