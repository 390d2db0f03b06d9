"""Reading the cards and deal numbers that people type."""

import re

from bot.rules.cards import Card, Cards, Suit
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
    UnreadableCards,
)
from bot.rules.position import Move, Position, as_move, objection
from bot.rules.spelling import (
    ENGLISH_ONLY,
    LONGEST_TEXT,
    Named,
    Vocabulary,
    distinct_choices,
    named,
    tidy,
)

_MOST_CARDS = 4


def _absence(position: Position, name: Named) -> AbsentCard:
    """Says where a card is, if the player can see it."""
    if parked := name.among(position.reserve):
        return ParkedCard(*name, parked[0])
    for pile in position.board:
        if covered := name.among(pile):
            return CoveredCard(*name, covered[-1], pile[-1])
    return AbsentCard(*name)


def _named(position: Position, text: str, vocabulary: Vocabulary) -> list[Named]:
    def is_whole(names: list[Named]) -> bool:
        return len(names) >= position.variant.move_size(Card(names[0].rank, Suit.CLUBS))

    return named(text, is_whole, vocabulary)


def read_move(position: Position, text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Move:
    """The one legal move that a text can mean, or a Refusal."""
    names = _named(position, text, vocabulary)
    if not names:
        raise UnreadableCards(text)
    options = [name.among(position.exposed) for name in names]
    if [] in options:
        raise _absence(position, names[options.index([])])
    if len(names) > _MOST_CARDS:
        raise IllegalMove(Fault.TOO_MANY, tuple(option[0] for option in options))
    readings = distinct_choices(options)
    if not readings:
        cards = [option[0] for option in options]
        raise RepeatedCard(max(cards, key=cards.count))
    sound = [cards for cards in readings if not objection(position, cards)]
    moves = {as_move(position, cards) for cards in sound or readings}
    if len(moves) > 1:
        in_doubt = [c for c in position.exposed if 0 < sum(c in m for m in moves) < len(moves)]
        raise AmbiguousCards(tuple(in_doubt))
    return moves.pop()


def completions(
    position: Position, text: str, vocabulary: Vocabulary = ENGLISH_ONLY
) -> list[Cards]:
    """Ways to go on from a text with exposed cards, whether or not they make a move."""
    exposed = position.exposed
    if len(text) > LONGEST_TEXT:
        return []
    whole_words = text.rpartition(" ")[0]
    names = _named(position, text, vocabulary) or _named(position, whole_words, vocabulary)
    options = [name.among(exposed) for name in names[:_MOST_CARDS]]
    typed = distinct_choices(options)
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
