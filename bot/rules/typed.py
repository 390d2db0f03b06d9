"""Reading the cards and deal numbers that people type."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from bot.rules.cards import ACE, RANK_LABELS, RANK_NAMES, TEN, Card, Cards, Suit
from bot.rules.deals import MAX_DEAL
from bot.rules.errors import (
    AbsentCard,
    AmbiguousCards,
    BadDealNumber,
    CoveredCard,
    Fault,
    IllegalMove,
    ParkedCard,
    RepeatedCard,
    TooLong,
    UnreadableCards,
)
from bot.rules.position import Move, Position, as_move, objection

LONGEST_TEXT = 200
"""Of anything typed. A move in full words takes under 100 characters."""
_MOST_CARDS = 4

_RANKS = {"t": TEN, "one": ACE, "deuce": 2} | {
    spelling: rank
    for rank, label in RANK_LABELS.items()
    for spelling in (label.lower(), str(rank), RANK_NAMES[rank])
}
_SUITS = {
    spelling: suit
    for suit, signs in zip(Suit, "♧♤♡♢", strict=True)
    for spelling in (suit.word, suit.word[:-1], suit.lower(), suit.sign, signs)
}
_FILLERS = """and of the an with plus take pick park play clear remove pair match move hint please
              card cards to in into reserve keycap regional indicator"""
_FILLER = re.compile(rf"(?<![a-z])(?:{'|'.join(_FILLERS.split())})(?![a-z])|[^\w♣♠♥♦♧♤♡♢]|_")
_SUM = re.compile(r"(?:=|\b(?:is|makes?|equals?)\b) *(?:\d+|ten|eleven|fourteen)\W*$")
_PICTURED = re.compile(
    r"^(?:playing card|keycap|regional indicator symbol letter|.* latin capital letter) (.*)"
    r"|\b(heart|diamond)\b"
)
"""What the Unicode name of an emoji says about a card."""


def _any_of(spellings: Iterable[str]) -> str:
    # A word must end there, or "kings" would be the king of spades.
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(f"{s}(?![a-z])" if len(s) > 2 else s for s in longest_first)


_TOKEN = re.compile(_any_of([*_RANKS, *_SUITS]))
_ARTICLE = re.compile(
    rf"(?<![^\W_])a +(?=\d|[ajqkt]\b|[ajqkt][cshd]\b|{_any_of(RANK_NAMES.values())})"
)


class _Named(NamedTuple):
    rank: int
    suit: Suit | None

    def among(self, cards: Iterable[Card]) -> list[Card]:
        return [c for c in cards if c.rank == self.rank and self.suit in (None, c.suit)]


def tidy(text: str) -> str:
    """Lower case, with wide forms made plain, and accents and invisible characters dropped."""
    if len(text) > LONGEST_TEXT:
        raise TooLong(LONGEST_TEXT)
    text = unicodedata.normalize("NFKD", text).lower()
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn", "Me")).strip()


def _spelt_out(character: str) -> str:
    is_emoji = unicodedata.category(character) == "So"
    found = is_emoji and _PICTURED.search(unicodedata.name(character).lower())
    return f" {found[1] or found[2]} " if found else character


def _cards_in(text: str) -> list[_Named]:
    """None unless all of it can be read, with each suit after its rank or else each before."""
    words = _FILLER.sub(" ", text)
    tokens = [] if _TOKEN.sub("", words).strip() else _TOKEN.findall(words)
    suits_first = bool(tokens) and tokens[0] in _SUITS
    names: list[_Named] = []
    for token in reversed(tokens) if suits_first else tokens:
        if token in _RANKS:
            names.append(_Named(_RANKS[token], None))
        elif names and not names[-1].suit:
            names[-1] = names[-1]._replace(suit=_SUITS[token])
        else:
            return []
    return names[::-1] if suits_first else names


def _named(position: Position, text: str) -> list[_Named]:
    """In "a 4 and a 7" each "a" is an article, but in "a ten" alone it may be an ace."""
    text = "".join(map(_spelt_out, _SUM.sub("", tidy(text))))
    names = _cards_in(_ARTICLE.sub("", text))
    whole = names and len(names) >= position.variant.move_size(Card(names[0].rank, Suit.CLUBS))
    return names if whole else _cards_in(text)


def _absence(position: Position, name: _Named) -> AbsentCard:
    """Says where a card is, if the player can see it."""
    if parked := name.among(position.reserve):
        return ParkedCard(*name, parked[0])
    for pile in position.board:
        if covered := name.among(pile):
            return CoveredCard(*name, covered[-1], pile[-1])
    return AbsentCard(*name)


def read_move(position: Position, text: str) -> Move:
    """The one legal move that a text can mean, or a Refusal."""
    names = _named(position, text)
    if not names:
        raise UnreadableCards(text)
    options = [name.among(position.exposed) for name in names]
    if [] in options:
        raise _absence(position, names[options.index([])])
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
    if len(text) > LONGEST_TEXT:
        return []
    names = _named(position, text) or _named(position, text.rpartition(" ")[0])
    options = [name.among(exposed) for name in names[:_MOST_CARDS]]
    typed = [cards for cards in product(*options) if len(set(cards)) == len(cards)]
    if len(typed) != 1:
        return typed
    (cards,) = typed
    if cards and len(cards) >= position.variant.move_size(cards[0]):
        return typed
    return [(*cards, card) for card in exposed if card not in cards]


_WORDS = r"(?:(?!daily)[^\W\d_]+\b|[^\w+\-−^])*"
_DEAL = re.compile(
    rf"(?:.*\bdeal)?{_WORDS}(?<!^[.,])"
    rf"(\d{{1,30}}|\d{{1,3}}(?:[ ,.'’_]\d{{3}}){{1,9}}|10\^\d\d?)\b{_WORDS}"
)
"""One number among words, or the one that follows "deal". A daily's own number is no deal."""
_POWER = re.compile("(?=[⁰¹²³⁴-⁹])(?<=\\d)")


def read_deal(text: str) -> int:
    """A deal number, as typed or copied: `15891`, `#15,891`, `Elevens · deal 15 891`."""
    found = len(text) <= LONGEST_TEXT and _DEAL.fullmatch(tidy(_POWER.sub("^", text, 1)))
    digits, _, power = found[1].partition("^") if found else ("0", "", "")
    deal = int(re.sub(r"\D", "", digits)) ** int(power or 1)
    if not 1 <= deal <= MAX_DEAL:
        raise BadDealNumber
    return int(deal)
