"""Deal numbers, which give the same cards here as in PySolFC."""

from random import Random

from pysol_cards.cards import ms_rearrange
from pysol_cards.random import LCRandom31

from bot.rules.cards import DECK, Cards

MAX_DEAL = 10**20
_FIRST_MERSENNE_DEAL = 32_000


def shuffled(deal: int) -> Cards:
    """The deck of a deal, in the order in which its cards are dealt."""
    # pysol_cards has a `shuffle` for this, but it gives deal 32000 the wrong generator.
    if deal < _FIRST_MERSENNE_DEAL:
        return tuple(reversed(LCRandom31(deal).shuffle(ms_rearrange(DECK))))
    # pysol_cards' MTRandom gives the same cards, but leaves 25 KB in a reference cycle per deal.
    rng, deck, dealt = Random(deal), list(DECK), []
    while deck:
        drawn = int(rng.random() * len(deck))
        dealt.append(deck[drawn])
        deck[drawn] = deck[-1]
        deck.pop()
    return tuple(dealt)
