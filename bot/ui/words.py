"""Small turns of phrase that many messages share."""

import re
import string
import unicodedata

from bot.rules.cards import Card, Cards, Suit
from bot.rules.variants import Variant
from bot.ui.language import later, tr, tr_n

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_LONGEST_QUOTE = 32

_RANKS = (
    *(later("ace"), later("two"), later("three"), later("four"), later("five")),
    *(later("six"), later("seven"), later("eight"), later("nine"), later("ten")),
    *(later("jack"), later("queen"), later("king")),
)
_OF_SUIT = {
    Suit.CLUBS: later("{rank} of clubs"),
    Suit.SPADES: later("{rank} of spades"),
    Suit.HEARTS: later("{rank} of hearts"),
    Suit.DIAMONDS: later("{rank} of diamonds"),
}


def plain(text: str) -> str:
    """Someone's own text, made so that Discord shows it as it is and on one line.

    discord.py's escape_markdown lets mentions, some links and right-to-left controls through.
    """
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    return _PUNCTUATION.sub(r"\\\g<0>", visible[:_LONGEST_QUOTE].strip())


def name_of(display_name: str) -> str:
    return plain(display_name) or tr("Someone")


def bold_name(display_name: str) -> str:
    return f"**{name_of(display_name)}**"


def assists(number: int) -> str:
    return tr_n("{count} assist", "{count} assists", number) if number else tr("no assists")


def points(number: int) -> str:
    return tr_n("{count} point", "{count} points", number)


def players(number: int) -> str:
    return tr_n("{count} player", "{count} players", number)


def title(variant: Variant) -> str:
    return tr(variant.title)


def rank_name(rank: int) -> str:
    return tr(_RANKS[rank - 1])


def card_name(card: Card) -> str:
    return tr(_OF_SUIT[card.suit], rank=rank_name(card.rank))


def joined(cards: Cards) -> str:
    return " + ".join(map(str, cards))


def duration(seconds: float) -> str:
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
