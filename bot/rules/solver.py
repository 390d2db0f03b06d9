"""The best result that can be reached from a position, and a line to it."""

from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass

from bot.rules.game import Game
from bot.rules.position import Move, Position, legal_moves, play


@dataclass(frozen=True)
class Solution:
    cleared: int
    line: tuple[Move, ...]
    won: bool


@dataclass(frozen=True)
class Verdict:
    """What a lost game could have been."""

    best: Solution
    """From the deal."""
    slip: int | None = None
    """The number, from 1, of the move that put a win out of reach."""


def choices(position: Position) -> list[Move]:
    """The moves that a search must try: a single one, if there is one that cannot hurt.

    A card's partners are interchangeable, so a pair only ever brings later cards sooner. So does
    a whole set, or one more card for a reserve that is already committed. What is left to choose
    is the card that opens an empty reserve.
    """
    moves = legal_moves(position)
    for move in moves:
        if len(move) > 1 or position.reserve:
            return [move]
    return moves


def _signature(position: Position) -> Hashable:
    """Equal for those positions of one game that have the same future."""
    return frozenset(position.exposed), frozenset(position.reserve), len(position.talon)


def solve(position: Position) -> Solution:
    best = Solution(-1, (), won=False)
    seen: set[Hashable] = set()
    stack: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    while stack and not best.won:
        here, line = stack.pop()
        if (signature := _signature(here)) in seen:
            continue
        seen.add(signature)
        moves = choices(here)
        if not moves and here.cleared > best.cleared:
            best = Solution(here.cleared, line, here.won)
        stack += [(play(here, move), (*line, move)) for move in moves]
    return best


def verdict(game: Game) -> Verdict:
    best = solve(game.history[0])
    if not best.won:
        return Verdict(best)
    # A win that is out of reach stays so, which lets us bisect.
    slip = bisect_left(game.history, True, lo=1, key=lambda position: not solve(position).won)
    return Verdict(best, slip if slip < len(game.history) else None)
