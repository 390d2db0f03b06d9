"""Small turns of phrase that many messages share."""

import re
import string
import unicodedata
from functools import cache

from bot.rules.cards import Card, Cards, Suit
from bot.rules.grades import Grade
from bot.rules.variants import Variant
from bot.storage.challenges import Challenge
from bot.ui.language import current, later, tr, tr_n
from bot.ui.language import listed as listed

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_LONGEST_QUOTE = 32
_JOINERS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")
"""Invisible characters that `plain` keeps, since some scripts, emoji and flags need them."""
_UNSEEN = ("Cf", "Mn", "Me", "Zs")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"

QUOTE, UNQUOTE = "\ue000", "\ue001"
"""Marks around text that a user wrote. See `quoted`.

They are private-use characters, which `plain` drops from users' text. They are never sent.
"""

_RANKS = (
    *(later("ace"), later("two"), later("three"), later("four"), later("five")),
    *(later("six"), later("seven"), later("eight"), later("nine"), later("ten")),
    *(later("jack"), later("queen"), later("king")),
)
GRADES = {
    Grade.EASY: later("easy"),
    Grade.MEDIUM: later("medium"),
    Grade.HARD: later("hard"),
    Grade.EXPERT: later("expert"),
}
_OF_SUIT = {
    Suit.CLUBS: later("{rank} of clubs"),
    Suit.SPADES: later("{rank} of spades"),
    Suit.HEARTS: later("{rank} of hearts"),
    Suit.DIAMONDS: later("{rank} of diamonds"),
}


def plain(text: str) -> str:
    """A user's text, shortened and escaped so that Discord shows it literally and on one line.

    discord.py's escape_markdown lets mentions, some links and right-to-left controls through.
    """
    kept = "".join(filter(_is_kept, " ".join(text.split())))[:_LONGEST_QUOTE].strip()
    shows = any(unicodedata.category(c) not in _UNSEEN and c not in _BLANKS for c in kept)
    return _PUNCTUATION.sub(r"\\\g<0>", kept) if shows else ""


def _is_kept(character: str) -> bool:
    """False for control characters, other than joiners.

    A character that Python does not know yet is kept, since it is most likely a new emoji.
    """
    controls = unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs")
    return not controls or bool(_JOINERS.match(character))


def quoted(text: str) -> str:
    """Mark text as written by a user, so that a screen can leave it out if AutoMod objects."""
    return f"{QUOTE}{text}{UNQUOTE}"


def name_of(display_name: str) -> str:
    return plain(display_name) or tr("Someone")


def shown_name(display_name: str, namesake: int = 1) -> str:
    """A player's name, ready for a message. The second player with one name is "Robin (2)".

    A right-to-left name is isolated, or it would swap places with the score beside it.
    """
    name = name_of(display_name)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        name = f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return quoted(name) + (f" ({namesake})" if namesake > 1 else "")


def bold_name(display_name: str, namesake: int = 1) -> str:
    return f"**{shown_name(display_name, namesake)}**"


def and_more(left_out: int) -> str:
    return tr_n("and {count} more", "and {count} more", left_out)


def dotted(facts: list[str]) -> str:
    """Join facts with dots. If the line wraps, as on a phone, a dot stays with the next fact."""
    return " ·\N{NO-BREAK SPACE}".join(facts)


def closing(challenge: Challenge) -> str:
    """When the daily closes, as a timestamp that Discord shows in each reader's time zone."""
    moment = int(challenge.closes_at)
    return f"<t:{moment}:t> ({from_now(moment)})"


def from_now(moment: float) -> str:
    """A timestamp that Discord shows as, say, "in 5 hours", in each reader's own language."""
    return f"<t:{int(moment)}:R>"


def assists(number: int) -> str:
    return tr_n("{count} assist", "{count} assists", number) if number else tr("no assists")


def points(number: int) -> str:
    return tr_n("{count} point", "{count} points", number)


def worth(number: int) -> str:
    return tr_n("worth {count} point", "worth {count} points", number)


def players(number: int) -> str:
    return tr_n("{count} player", "{count} players", number)


def days_in_a_row(days: int) -> list[str]:
    """A server's streak, or nothing if it is too short to mention."""
    return [tr_n("🔥 {count} day in a row", "🔥 {count} days in a row", days)] if days > 1 else []


def out_of(part: int, whole: int) -> str:
    return tr("{part} of {whole}", part=part, whole=whole)


def stopped(phrase: str) -> str:
    """The phrase with a full stop, which differs between languages."""
    return tr("{phrase}.", phrase=phrase)


def labelled(label: str, value: str) -> str:
    return tr("{label}: {value}.", label=label, value=value)


def title(variant: Variant) -> str:
    return tr(variant.title)


def graded_title(variant: Variant, grade: Grade | None) -> str:
    if grade is None:
        return title(variant)
    return tr("{game}, {grade}", game=title(variant), grade=tr(GRADES[grade]))


def rank_name(rank: int) -> str:
    return tr(_RANKS[rank - 1])


def card_name(card: Card) -> str:
    return _card_name(card, current())


@cache
def _card_name(card: Card, _language: str) -> str:
    return tr(_OF_SUIT[card.suit], rank=rank_name(card.rank))


def joined(cards: Cards) -> str:
    return " + ".join(map(str, cards))


def move_name(move: Cards) -> str:
    return joined(move) if len(move) > 1 else tr("parking {card}", card=move[0])


def in_order(moves: tuple[Cards, ...]) -> str:
    """List the moves, each after a circled number that matches its cards in the picture."""
    return ", ".join(
        f"{chr(ord('①') + index)}\N{NO-BREAK SPACE}{move_name(move)}"
        for index, move in enumerate(moves)
    )


def duration(seconds: float) -> str:
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def squares(marks: str) -> str:
    """A result in the Five as five squares. For example, "+-" gives ✅❌⬜⬜⬜."""
    return marks.ljust(5).replace("+", "✅").replace("-", "❌").replace(" ", "⬜")
