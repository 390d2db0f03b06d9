"""Which deals are worth giving to a player."""

from collections.abc import Callable
from random import Random

from bot.rules.deals import shuffled
from bot.rules.position import Position, lay_out, play
from bot.rules.solver import choices, solve
from bot.rules.variants import Variant

SHORT_DEALS = range(1, 1_000_000)
SHORTEST_GAME = 8
"""A deal that cannot last this many moves is a dud."""

Standard = Callable[[Position], bool]


def lasts(position: Position, moves: int = SHORTEST_GAME) -> bool:
    return moves == 0 or any(lasts(play(position, move), moves - 1) for move in choices(position))


def winnable(position: Position) -> bool:
    return solve(position).won


def find_deal(variant: Variant, standard: Standard, rng: Random, among: range = SHORT_DEALS) -> int:
    """Draw deal numbers until one meets the standard."""
    while True:
        deal = rng.randrange(among.start, among.stop)
        if standard(lay_out(variant, shuffled(deal))):
            return deal
