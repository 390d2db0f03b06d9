"""Small turns of phrase that many messages share."""

import re
import string
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.cards import Cards
from bot.rules.patterns import Neighbours, SameRank, SumTo
from bot.rules.variants import Variant

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_LONGEST_QUOTE = 32


def plain(text: str) -> str:
    """Someone's own text, made so that Discord shows it as it is and on one line.

    discord.py's escape_markdown lets mentions, some links and right-to-left controls through.
    """
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    return _PUNCTUATION.sub(r"\\\g<0>", visible[:_LONGEST_QUOTE].strip())


def name_of(display_name: str) -> str:
    return plain(display_name) or "Someone"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def assists(number: int) -> str:
    return counted(number, "assist") if number else "no assists"


def joined(cards: Cards) -> str:
    return " + ".join(map(str, cards))


class PairWords(NamedTuple):
    caption: str
    """For the picture."""
    rule: str
    """Completes "Pick two cards"."""


def pair_words(variant: Variant) -> PairWords:
    match variant.pairs:
        case SumTo(total, same_suit=True):
            return PairWords(f"Make {total} in one suit", f"of one suit that add up to {total}")
        case SumTo(total) if not variant.sets:
            return PairWords(f"Make {total} · J is 11, Q 12, K 13", f"that add up to {total}")
        case SumTo(total):
            return PairWords(f"Make {total}", f"that add up to {total}")
        case SameRank():
            return PairWords("Match ranks", "of the same rank")
        case Neighbours():
            return PairWords("One rank apart", "that are one rank apart")


def duration(seconds: float) -> str:
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
