"""The rules of a variant, in words that follow from its value."""

from bot.rules.cards import RANK_NAMES
from bot.rules.dealer import SHORTEST_GAME
from bot.rules.odds import MEASURED, MEASURED_DEALS
from bot.rules.patterns import FourOfAKind, Neighbours, OneOfEach, SumTo
from bot.rules.variants import Variant
from bot.ui.screens import Screen
from bot.ui.tables import RANKING
from bot.ui.words import listed, pair_words


def _pairs(variant: Variant) -> str:
    line = f"Pick two cards {pair_words(variant).rule} to clear them."
    match variant.pairs:
        case SumTo() if variant.sets:
            return f"{line} An ace is 1."
        case SumTo():
            return f"{line} An ace is 1, a jack 11, a queen 12 and a king 13."
        case Neighbours():
            return f"{line} Aces are low and kings high, so those two are no pair."
    return line


def _sets(variant: Variant) -> list[str]:
    if not variant.sets:
        return []
    ranks = [RANK_NAMES[rank] for rank in variant.sets.ranks]
    if not variant.slots:
        return [f"{listed(f'a {rank}' for rank in ranks).capitalize()} leave together: pick each."]
    parking = f"One press parks a {listed(ranks, 'or')} in the reserve."
    match variant.sets:
        case FourOfAKind():
            return [f"{parking} The first fixes the rank, and all four of it leave together."]
        case OneOfEach(same_suit=True):
            return [
                f"{parking} The first fixes the suit, and that suit's three leave together.",
                "**Careful play:** take every pair first. Only then open the reserve, "
                "with the suit that shows most court cards.",
            ]
    return [f"{parking} When it holds one of each, they leave."]


def _board(variant: Variant) -> str:
    if variant.open_piles:
        return "Only the top card of each pile, the large one, can be picked. There is no talon."
    pause = ", but not while the reserve holds a card" if variant.reserve_stops_refill else ""
    return f"Empty cells refill from the talon{pause}. New cards are marked."


def _odds(variant: Variant) -> str:
    odds = MEASURED[variant.key]
    least = "at least " if odds.unknown else ""
    return (
        f"Random deals skip those that cannot last {SHORTEST_GAME} moves. Of the rest, perfect "
        f"play wins {least}{odds.perfect_as_dealt:.0f}% and random play "
        f"{odds.random_as_dealt:.0f}%, measured by playing deals 1 to {MEASURED_DEALS:,} both "
        "ways. To get a deal that can be won, use `start` with `winnable`."
    )


def rules_screen(variant: Variant, *, daily: bool = False) -> Screen:
    goal = "Empty the talon" if variant.won_when_talon_ends else f"Clear all {variant.goal} cards"
    lines = [
        _pairs(variant),
        *_sets(variant),
        _board(variant),
        f"{goal} to win. With no move to make, you are stuck.",
        "Undos and hints are unlimited, and count as assists.",
        f"You can also type a move, with `/{'daily' if daily else 'elevens'} pick`.",
    ]
    how = "Careful play" if variant.suits_matter else "Any order of moves"
    notes = f"{how} wins every daily deal, with no guessing. {RANKING}" if daily else _odds(variant)
    return Screen("\n".join([f"**{variant.title}**", *(f"- {line}" for line in lines), "", notes]))
