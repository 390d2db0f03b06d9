"""Ways on from a position: whether it matters which, how it is won, and how it is lost."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate

from bot.rules.deadlocks import visible_cause
from bot.rules.game import Game
from bot.rules.piles import OutOfBudget, Piles
from bot.rules.position import Move, Position, play
from bot.rules.solver import BUDGET, solve

_ALWAYS_JUDGED, _MOST_JUDGED = 16, 28
"""Cards on the board."""
_GLANCE = 100
"""States that are searched in between. It runs at each move, so a millisecond must do."""


def is_decided(position: Position) -> bool:
    """No card is hidden, and no order of moves can lose."""
    if not position.variant.open_piles:  # With no talon to refill from, no card is in the way.
        return not position.talon
    if (cards := sum(map(len, position.board))) <= _MOST_JUDGED:
        piles = Piles(position, BUDGET if cards <= _ALWAYS_JUDGED else _GLANCE)
        with suppress(OutOfBudget):
            return piles.is_safe(piles.start)
    return False


def nearest(made: Move, moves: Iterable[Move]) -> Move:
    """The move itself, or one of the same ranks, or else one that shares a card."""
    ranks = [card.rank for card in made]
    return max(
        moves,
        key=lambda move: ([card.rank for card in move] == ranks, len({*move} & {*made})),
        default=(),
    )


def winning_move(position: Position, made: Move) -> Move:
    """With open piles: the nearest to the one that was made, if any is known."""
    piles = Piles(position, BUDGET)
    with suppress(OutOfBudget):
        good = [m for m in piles.moves(piles.start) if piles.wins(piles.after(piles.start, m))]
        return nearest(made, [piles.cards(piles.start, move) for move in good])
    return ()


def solution(step: tuple[Position, Move]) -> tuple[Move, ...]:
    """A win, until it is decided, that begins as near as it can to the move that was made."""
    position, _ = step
    first = (move,) if position.variant.open_piles and (move := winning_move(*step)) else ()
    if not (rest := solve(play(position, *first) if first else position)).won:
        return ()
    line = (*first, *rest.line)
    _, *positions = accumulate(line, play, initial=position)
    return line[: next((n + 1 for n, p in enumerate(positions) if is_decided(p)), len(line))]


def downfall(game: Game) -> tuple[Move, ...]:
    """The best that can follow in a lost game, until its cards show why."""
    line = solve(game.position).line
    positions = enumerate(accumulate(line, play, initial=game.position))
    return line[: next((n for n, each in positions if visible_cause(each)), len(line))]
