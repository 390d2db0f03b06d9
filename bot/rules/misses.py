"""Explaining a short puzzle on one screen: why a move lost, and how the puzzle is solved."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.rules.deadlocks import Wait, visible_cause
from bot.rules.piles import Piles
from bot.rules.position import Move, Position, legal_moves, play

_LONGEST_LINE = 6


class Explanation(NamedTuple):
    line: tuple[Move, ...]
    """Legal moves after which the cause of the loss is visible. Empty if it is visible at once."""
    waits: tuple[Wait, ...]
    """The cause: cards that wait for one another."""
    forced: bool = True
    """Whether each move of the line was the only legal move."""


def explanation(lost: Position) -> Explanation | None:
    """Why a position is lost: a line of at most six moves that stops once the cause is visible.

    The longest such line is chosen, because the best defence answers most of "but what if I had
    played that?". Returns None if there is no such line.
    """
    cause = cache(visible_cause)

    @cache
    def longest(position: Position, moves_left: int) -> Explanation | None:
        if waits := cause(position):
            return Explanation((), waits)
        moves = legal_moves(position) if moves_left else []
        best = None
        for move in moves:
            rest = longest(play(position, move), moves_left - 1)
            if rest and (best is None or len(rest.line) >= len(best.line)):
                best = Explanation((move, *rest.line), rest.waits, rest.forced and len(moves) == 1)
                if len(best.line) == moves_left:
                    break
        return best

    return longest(lost, _LONGEST_LINE)


def misses_in(puzzle: Position) -> Iterator[tuple[Position, Move]]:
    """Every losing move that a player can make, with the position in which they make it."""
    piles, seen, ahead = Piles(puzzle), {puzzle}, [puzzle]
    for position in ahead:
        for move in legal_moves(position):
            state = piles.state_of(after := play(position, move))
            if not piles.wins(state):
                yield position, move
            elif after not in seen and not piles.is_safe(state):
                seen.add(after)
                ahead.append(after)


def shortest_solution(position: Position, first: Move = ()) -> tuple[Move, ...]:
    """The fewest moves after which no order can lose, beginning with `first` if that is given."""
    piles = Piles(position)
    start = piles.state_of(play(position, first) if first else position)
    lines: dict[int, tuple[Move, ...]] = {start: (first,) if first else ()}
    while lines:
        for state, line in lines.items():
            if piles.is_safe(state):
                return line
        lines = {
            after: (*line, piles.cards(state, move))
            for state, line in lines.items()
            for move in piles.moves(state)
            if piles.wins(after := piles.after(state, move))
        }
    return ()
