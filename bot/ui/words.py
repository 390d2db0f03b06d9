"""Small turns of phrase that many messages share."""

import re
import string
import unicodedata
from collections.abc import Iterable

from bot.rules.cards import Cards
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


def pair_caption(variant: Variant) -> str:
    pairs = variant.pairs
    return f"Make {pairs.total}{' in one suit' if pairs.same_suit else ''}"


def opening_advice(variant: Variant) -> str:
    return f"Pick two cards {pair_rule(variant)}."


def pair_rule(variant: Variant) -> str:
    """Completes "two cards ..."."""
    pairs = variant.pairs
    return f"{'of one suit ' if pairs.same_suit else ''}that add up to {pairs.total}"


def duration(seconds: float) -> str:
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
