"""The rules of a variant, in words that follow from its value."""

from bot.rules.dealer import SHORTEST_GAME
from bot.rules.variants import Variant
from bot.ui.screens import Screen
from bot.ui.tables import RANKING
from bot.ui.words import pair_rule


def _sets(variant: Variant) -> list[str]:
    if not variant.sets:
        return []
    if not variant.slots:
        return ["A jack, a queen and a king of any suits leave together. Pick all three."]
    lines = [
        "One press parks a jack, queen or king in the reserve. "
        "When it holds one of each, they leave."
    ]
    if variant.sets.same_suit:
        lines.append("The first card that you park fixes the suit until that set leaves.")
        lines.append(
            "**Careful play:** take every pair first. Only then open the reserve, "
            "with the suit that shows most court cards."
        )
    return lines


def rules_screen(variant: Variant, *, daily: bool = False) -> Screen:
    lines = [
        f"Pick two cards {pair_rule(variant)} to clear them. An ace is 1.",
        *_sets(variant),
        "Empty cells refill from the talon. A gold star marks the new cards.",
        f"Clear all {variant.goal} cards to win. With no move to make, you are stuck.",
    ]
    notes = (
        f"Not every deal can be won. Random deals skip those that cannot last {SHORTEST_GAME} "
        "moves, and `start` with `winnable` gives one that can be won. Undos and hints are "
        "unlimited, and count as assists. You can also type a move: `/elevens pick`."
    )
    if daily:
        how = "Careful play wins" if variant.suits_matter else "Any order of moves wins"
        notes = (
            f"{how} every daily deal, with no guessing. {RANKING} To type a move: `/daily pick`."
        )
    return Screen("\n".join([f"**{variant.title}**", *(f"- {line}" for line in lines), "", notes]))
