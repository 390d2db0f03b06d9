"""How often each game can be won."""

from collections.abc import Iterable
from itertools import compress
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
    """`as_dealt` counts only the deals that a player can be given: those that pass `lasts`."""
    random_as_dealt: float
    unknown: float
    """The percentage of all deals on which the solver ran out of budget and random play lost. These
    deals count as not won.
    """


def measure(variant: Variant, deals: Iterable[int]) -> Odds:
    """Solve each deal, and play it once at random. The same deals give the same figures."""
    perfect, random, dealt, unknown = [], [], [], []
    for deal in deals:
        position = lay_out(variant, shuffled(deal))
        solution = solve(position)
        random.append(wins_at_random(position, Random(deal)))
        perfect.append(solution.won or random[-1])
        unknown.append(not (solution.exact or random[-1]))
        dealt.append(lasts(position))
    as_dealt = (list(compress(won, dealt)) for won in (perfect, random))
    return Odds(*map(_percent, (perfect, random, *as_dealt, unknown)))


def _percent(outcomes: list[bool]) -> float:
    return round(100 * sum(outcomes) / max(1, len(outcomes)), 1)


# From `elevens odds --deals 20000`.
MEASURED = {
    "elevens": Odds(10.3, 10.3, 38.7, 38.7, 0.0),
    "elevens-reserve": Odds(42.6, 42.6, 59.3, 59.3, 0.0),
    "suit-elevens": Odds(40.0, 22.2, 73.8, 40.9, 0.0),
    "open-elevens": Odds(70.0, 4.2, 76.0, 4.6, 0.0),
    "elevens-too": Odds(10.3, 0.0, 23.6, 0.0, 0.0),
    "tens": Odds(9.0, 0.0, 15.4, 0.0, 0.0),
    "simple-pairs": Odds(24.5, 24.5, 48.4, 48.4, 0.0),
    "neptune": Odds(50.3, 28.5, 70.3, 39.7, 0.0),
    "fourteen-out": Odds(92.5, 10.2, 94.2, 10.4, 0.0),
}
