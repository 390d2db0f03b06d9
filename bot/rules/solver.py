"""The best result that can be reached from a position, and a line to it."""

from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache

from bot.rules.game import Game
from bot.rules.piles import Cells, OutOfBudget, Piles, State
from bot.rules.position import Move, Position, legal_moves, play

BUDGET = 400_000
"""The most positions that one search visits. Only games with open piles ever need so many."""


@dataclass(frozen=True)
class Solution:
    cleared: int
    line: tuple[Move, ...]
    won: bool
    exact: bool = True
    """False if the budget ran out, so that a better line may exist."""


@dataclass(frozen=True)
class Verdict:
    """What a lost game could have been."""

    best: Solution
    """The best result that could be reached from the start of the game."""
    slip: int | None = None
    """The number, from 1, of the move that put a win out of reach, if that is known."""
    still_winnable: bool = False
    luck: bool = False
    """True if the slip was no mistake, judging by the cards that the player could see."""


def cannot_hurt(position: Position, move: Move) -> bool:
    """Whether making this move now is sure to be as good as making any other.

    That holds only in a game with a talon where each card's partners are all of one rank. There a
    pair only brings later cards sooner. So does a whole set, or parking a card in a reserve whose
    set is already begun.
    """
    variant = position.variant
    return variant.partners_alike and not variant.open_piles and bool(move[1:] or position.reserve)


def choices(position: Position) -> list[Move]:
    """The moves that a search must try: a single one, if there is one that cannot hurt."""
    moves = legal_moves(position)
    return moves[:1] if moves and cannot_hurt(position, moves[0]) else moves


def _signature(position: Position) -> Hashable:
    """A key that is equal for positions of one game that have the same future."""
    variant, _, reserve, talon, _ = position
    if variant.suits_matter or reserve:
        return frozenset(position.exposed), frozenset(reserve), len(talon)
    return bytes(sorted([card.rank for card in position.exposed])), len(talon)


def _solve_piles(position: Position, budget: int) -> Solution:
    piles, seen = Piles(position, budget), set[State]()
    best, line = Solution(-1, (), won=False), list[tuple[State, Cells]]()

    def search(state: State) -> bool:
        nonlocal best
        seen.add(state)
        piles.spend()
        moves = piles.choices(state)
        if not moves and (cleared := position.size - piles.left(state)) > best.cleared:
            best = Solution(
                cleared, tuple(piles.cards(*step) for step in line), piles.is_won(state)
            )
        for move in moves:
            line.append((state, move))
            if (after := piles.after(state, move)) not in seen and search(after):
                break
            line.pop()
        return best.won

    try:
        search(piles.start)
    except OutOfBudget:
        return replace(best, exact=False)
    finally:
        seen.clear()
    return best


def solve(position: Position, budget: int = BUDGET) -> Solution:
    if position.variant.open_piles:
        return _solve_piles(position, budget)
    best = Solution(-1, (), won=False)
    seen: set[Hashable] = set()

    def search(here: Position, line: tuple[Move, ...]) -> bool:
        """Search depth first. Returns True to stop: a win is found, or the budget is spent."""
        nonlocal best
        if (signature := _signature(here)) in seen:
            return False
        seen.add(signature)
        moves = choices(here)
        if not moves and here.cleared > best.cleared:
            best = Solution(here.cleared, line, here.won)
        if best.won or len(seen) > budget:
            return True
        return any(search(play(here, move), (*line, move)) for move in reversed(moves))

    cut_short = search(position, ()) and not best.won
    seen.clear()  # `search` is a reference cycle, which would keep `seen` until it is collected.
    return replace(best, exact=not cut_short)


def verdict(game: Game, budget: int = BUDGET) -> Verdict:
    solved = cache(lambda moves: solve(game.history[moves], budget))
    if not solved(0).won:
        return Verdict(solved(0))
    # Once a win is out of reach it stays out of reach, so we can bisect for the losing move.
    slip = bisect_left(range(len(game.history)), True, key=lambda moves: not solved(moves).won)
    if slip == len(game.history):
        return Verdict(solved(0), still_winnable=True)
    return Verdict(solved(0), slip if solved(slip).exact else None)
