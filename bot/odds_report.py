"""What `elevens odds` prints."""

from tqdm import tqdm

from bot.rules.grades import GAMES, Player, measure_grades
from bot.rules.odds import Odds, measure
from bot.rules.variants import OPEN_ELEVENS, VARIANTS, Variant

_MOST_GRADED = 1000


def print_odds(only: str | None, deals: int) -> None:
    """Measure deals 1 to `deals` of every game, or of the one whose key is `only`."""
    print(f"Percent won, of deals 1 to {deals:,}. As dealt: without the duds.")
    row = "{:16}{:>9}{:>9}{:>18}{:>17}{:>9}".format
    print(row("", *(field.replace("_", " ") for field in Odds._fields)))
    for key in [only] if only else VARIANTS:
        progress = tqdm(range(1, deals + 1), key, unit="deal", leave=False)
        print(row(key, *measure(VARIANTS[key], progress)), flush=True)
    if (variant := VARIANTS[only or OPEN_ELEVENS.key]).open_piles:
        _print_grades(variant, min(deals, _MOST_GRADED))


def _print_grades(variant: Variant, deals: int) -> None:
    print(f"\nGrades of {variant.title}, of deals 1 to {deals:,}, at {GAMES} games a player.")
    row = "{:10}{:>8}{:>23}{:>9}{:>9}{:>9}{:>9}".format
    print(row("", "deals", "choices that can lose", *Player))
    progress = tqdm(range(1, deals + 1), "grades", unit="deal", leave=False)
    for name, (share, choices, wins) in measure_grades(variant, progress).items():
        print(row(name, f"{share:.1%}", f"{choices:.1f}", *(f"{wins[p]:.0%}" for p in Player)))
