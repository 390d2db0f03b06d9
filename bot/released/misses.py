"""Released ways to explain a miss, by a line of moves. The bot now explains it by its dead end."""

from functools import cache
from typing import NamedTuple

from bot.rules.deadlocks import Wait, deadlock_in, visible_cause
from bot.rules.game import Game
from bot.rules.knots import knot_in
from bot.rules.misses import miss_in
from bot.rules.position import Move, Position, legal_moves, play
from bot.ui.board.knots import Reason, blocking
from bot.ui.language import tr
from bot.ui.words import in_order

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


def explained(game: Game, found: Explanation) -> Reason:
    reason = blocking(game, found.waits)
    if not found.line:
        return reason
    lead = tr("No order helps. Suppose you take {moves}.", moves=in_order(found.line))
    return reason._replace(words=f"{lead}\n{reason.words}", line=found.line)


def reason_in_a_puzzle(game: Game) -> Reason:
    if not (found := explanation(game.position)):
        deadlock = deadlock_in(game, knot_in(game))
        assert deadlock
        found = Explanation(deadlock.line, deadlock.waits, forced=False)
    if not game.moves:
        return explained(game, found)
    return explained(game, found)._replace(robbed=miss_in(game).robbed[0])
