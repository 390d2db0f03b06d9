"""How often each game can be won."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from bot.rules.dealer import lasts, wins_at_random
from bot.rules.deals import shuffled
from bot.rules.position import lay_out
from bot.rules.solver import solve
from bot.rules.variants import Variant


class Odds(NamedTuple):
    """Percentages of deals won."""

    perfect: float
    random: float
    perfect_as_dealt: float
    """Among the deals that a player is given, which leave out the duds."""
    random_as_dealt: float


def measure(variant: Variant, deals: Iterable[int]) -> Odds:
    """Solve each deal, and play it once at random. The same deals give the same figures."""
    trials = []
    for deal in deals:
        position = lay_out(variant, shuffled(deal))
        lucky = wins_at_random(position, Random(deal))
        trials.append((lucky or solve(position).won, lucky, lasts(position)))
    dealt = [trial for trial in trials if trial[2]]
    return Odds(*(_percent([t[n] for t in among]) for among in (trials, dealt) for n in (0, 1)))


def _percent(outcomes: list[bool]) -> float:
    return round(100 * sum(outcomes) / max(1, len(outcomes)), 1)


MEASURED_DEALS = 20_000
"""Deals 1 to this."""
MEASURED = {
    "elevens": Odds(10.3, 10.3, 38.7, 38.7),
    "elevens-reserve": Odds(42.6, 42.6, 59.3, 59.3),
    "suit-elevens": Odds(40.0, 22.2, 73.8, 40.9),
}
