"""Lines of play from a position: whether moves still matter, how to win, and how a loss ends."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate

from bot.rules.deadlocks import visible_cause
from bot.rules.game import Game
from bot.rules.piles import OutOfBudget, Piles
from bot.rules.position import Move, Position, play
from bot.rules.solver import BUDGET, solve

_ALWAYS_JUDGED, _MOST_JUDGED = 16, 28
"""Numbers of cards on the board. Up to the first number, `is_decided` makes a full search. Above
the second, it does not search at all.
"""
_GLANCE = 100
"""The most states that `is_decided` searches when the board's size is between those two numbers. It
runs at every move, so it must take only about a millisecond.
"""


def is_decided(position: Position) -> bool:
    """Whether no card is hidden and no order of moves can lose. False if too costly to tell."""
    if not position.variant.open_piles:  # With no talon to refill from, no card is in the way.
        return not position.talon
    if (cards := sum(map(len, position.board))) <= _MOST_JUDGED:
        piles = Piles(position, BUDGET if cards <= _ALWAYS_JUDGED else _GLANCE)
        with suppress(OutOfBudget):
            return piles.is_safe(piles.start)
    return False


def nearest(made: Move, moves: Iterable[Move]) -> Move:
    """Of `moves`, the one most like `made`: same ranks if possible, then most cards in common."""
    ranks = [card.rank for card in made]
    return max(
        moves,
        key=lambda move: ([card.rank for card in move] == ranks, len({*move} & {*made})),
        default=(),
    )


def winning_move(position: Position, made: Move) -> Move:
    """The winning move most like `made`, in a game with open piles. Empty if none is known."""
    piles = Piles(position, BUDGET)
    with suppress(OutOfBudget):
        good = [m for m in piles.moves(piles.start) if piles.wins(piles.after(piles.start, m))]
        return nearest(made, [piles.cards(piles.start, move) for move in good])
    return ()


def solution(step: tuple[Position, Move]) -> tuple[Move, ...]:
    """A winning line from the step's position, up to where no order of moves can lose.

    With open piles, the line begins with the winning move most like the step's own move. The line
    is empty if no win is found.
    """
    position, _ = step
    first = (move,) if position.variant.open_piles and (move := winning_move(*step)) else ()
    if not (rest := solve(play(position, *first) if first else position)).won:
        return ()
    line = (*first, *rest.line)
    _, *positions = accumulate(line, play, initial=position)
    return line[: next((n + 1 for n, p in enumerate(positions) if is_decided(p)), len(line))]


def downfall(game: Game) -> tuple[Move, ...]:
    """The best line of play in a lost game, cut short once the cause of the loss is visible."""
    line = solve(game.position).line
    positions = enumerate(accumulate(line, play, initial=game.position))
    return line[: next((n for n, each in positions if visible_cause(each)), len(line))]
