"""Reading the cards and deal numbers that people type."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

from bot.rules.cards import RANK_LABELS, RANK_NAMES, TEN, Card, Cards, Suit
from bot.rules.deals import MAX_DEAL
from bot.rules.errors import (
    AbsentCard,
    AmbiguousCards,
    BadDealNumber,
    Fault,
    IllegalMove,
    RepeatedCard,
    UnreadableCards,
)
from bot.rules.position import Move, Position, as_move, objection

_MOST_CARDS = 4

_RANKS = {"t": TEN} | {
    spelling: rank
    for rank, label in RANK_LABELS.items()
    for spelling in (label.lower(), str(rank), RANK_NAMES[rank])
}
_SUITS = {
    spelling: suit
    for suit, signs in zip(Suit, ("♧", "♤", "♡❤", "♢"), strict=True)
    for spelling in (suit.word, suit.word[:-1], suit.lower(), suit.sign, *signs)
}


def _any_of(spellings: list[str]) -> str:
    # A word must end there, or "kings" would be the king of spades.
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(f"{s}(?![a-z])" if len(s) > 2 else s for s in longest_first)


_RANK, _SUIT = f"(?P<rank>{_any_of([*_RANKS])})", f"(?P<suit>{_any_of([*_SUITS])})"
_SPELLINGS = (re.compile(f"{_RANK} *{_SUIT}?"), re.compile(f"{_SUIT} *{_RANK}"))
_SPELT_RANK = re.compile(rf"\b(?:an? +)?({'|'.join(RANK_NAMES.values())})\b")
_FILLER = re.compile(r"(?<![a-z])(?:and|of|the|with|plus)(?![a-z])|[^\w♣♠♥♦♧♤♡❤♢]|_")


class _Named(NamedTuple):
    rank: int
    suit: Suit | None

    def among(self, cards: Cards) -> list[Card]:
        return [c for c in cards if c.rank == self.rank and self.suit in (None, c.suit)]


def tidy(text: str) -> str:
    """Lower case, with wide forms made plain, and accents and invisible characters dropped."""
    text = unicodedata.normalize("NFKD", text).lower()
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn")).strip()


def _named(text: str) -> list[_Named]:
    """The cards that a text names; none unless all of it can be read."""
    words = _FILLER.sub(" ", tidy(text))
    if len(_SPELT_RANK.findall(words)) > 1:  # In "a ten" alone, the "a" may be an ace.
        words = _SPELT_RANK.sub(r"\1", words)
    for spelling in _SPELLINGS:
        if not spelling.sub("", words).strip():
            found = spelling.finditer(words)
            return [_Named(_RANKS[card["rank"]], _SUITS.get(card["suit"])) for card in found]
    return []


def read_move(position: Position, text: str) -> Move:
    """The one legal move that a text can mean, or a Refusal."""
    names = _named(text)
    if not names:
        raise UnreadableCards(text)
    options = [name.among(position.exposed) for name in names]
    if [] in options:
        raise AbsentCard(*names[options.index([])])
    if len(names) > _MOST_CARDS:
        raise IllegalMove(Fault.TOO_MANY, tuple(option[0] for option in options))
    readings = [cards for cards in product(*options) if len(set(cards)) == len(cards)]
    if not readings:
        cards = [option[0] for option in options]
        raise RepeatedCard(max(cards, key=cards.count))
    sound = [cards for cards in readings if not objection(position, cards)]
    moves = {as_move(position, cards) for cards in sound or readings}
    if len(moves) > 1:
        in_doubt = [c for c in position.exposed if 0 < sum(c in m for m in moves) < len(moves)]
        raise AmbiguousCards(tuple(in_doubt))
    return moves.pop()


def completions(position: Position, text: str) -> list[Cards]:
    """Ways to go on from a text with exposed cards, whether or not they make a move."""
    exposed = position.exposed
    names = _named(text) or _named(text.rpartition(" ")[0])
    options = [name.among(exposed) for name in names[:_MOST_CARDS]]
    typed = [cards for cards in product(*options) if len(set(cards)) == len(cards)]
    if len(typed) != 1:
        return typed
    (cards,) = typed
    if cards and len(cards) >= position.variant.move_size(cards[0]):
        return typed
    return [(*cards, card) for card in exposed if card not in cards]


def read_deal(text: str) -> int:
    """A deal number, as typed or copied: `15891`, `#15,891`, `Deal 15 891`."""
    number = r"\d{1,30}|\d{1,3}(?:[ ,.'’_]\d{3}){1,9}"
    found = re.fullmatch(rf"(?:deal|game)?[ :#`]*({number})[ .`]*", tidy(text))
    deal = int(re.sub(r"\D", "", found[1])) if found else 0
    if not 1 <= deal <= MAX_DEAL:
        raise BadDealNumber
    return deal
