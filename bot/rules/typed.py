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
    """The refusal for a card that is not exposed. It says where the card is, if that is visible."""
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


def _excess(position: Position, names: list[Named]) -> Fault | None:
    """The fault in a text that names more cards than one move takes, if it does.

    Only the names are checked, not the board: if a player types two moves at once, the cards of the
    second may not have been dealt yet.
    """
    variant, cards = position.variant, [Card(name.rank, Suit.CLUBS) for name in names]
    size, in_set = variant.move_size(cards[0]), [card in variant.set_cards for card in cards]
    if len(cards) > 1 and variant.slots and all(in_set):
        return Fault.PARKED_TOGETHER
    mixed = len(cards) == 2 or (len(cards) == 3 and in_set[0] != in_set[size - 1])
    return Fault.TOO_MANY if len(cards) > size and not mixed else None


def read_move(position: Position, text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Move:
    """The one legal move that a text can mean. Raises a Refusal if there is none, or several."""
    names = _named(position, text, vocabulary)
    if not names:
        raise UnreadableCards(text)
    options = [name.among(position.exposed) for name in names]
    if fault := _excess(position, names):
        raise IllegalMove(fault, tuple(option[0] for option in options if option))
    if [] in options:
        raise _absence(position, names[options.index([])])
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
    """Autocomplete for a half-typed move: groups of exposed cards, whether legal moves or not."""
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
    rf"(?:.*(?:\b(?:deal|verteilung|reparto|donne|mao|расклад|el\b)|配札))?{_WORDS}(?<!^[.,])"
    rf"(\d{{1,30}}|\d{{1,3}}(?:[ ,.'’_]\d{{3}}){{1,9}}|10\^\d\d?)\b{_WORDS}"
)
"""Matches a text with one number among words, or with a number after some language's word for
"deal". The number in "daily 12" is not a deal number, and does not match.
"""
_TOUCHING_WORD = re.compile(
    r"(?:(?<=[^\W\d_]{2})|(?<=[n\u3040-\u9fff]))(?=\d)"
    r"|(?<=\d)(?![十百千万億兆]|mi[lo]|bin|тыс|млн)(?=[^\W\d_]{2}|[\u3040-\u9fff])"
)
"""Finds where to put a space between a word and a number, as in `deal15891`.

A lone letter other than the `n` of `n15` stays attached, since it may be a typo for a digit. So
does a multiplier: neither `15k` nor `15万` is 15.
"""
_POWER = re.compile("(?=[⁰¹²³⁴-⁹])(?<=\\d)")


def read_deal(text: str) -> int:
    """A deal number, as typed or copied: `15891`, `#15,891`, `Elevens · deal 15 891`."""
    text = tidy(_POWER.sub("^", text, 1)) if len(text) <= LONGEST_TEXT else ""
    found = _DEAL.fullmatch(text) or _DEAL.fullmatch(_TOUCHING_WORD.sub(" ", text))
    digits, _, power = found[1].partition("^") if found else ("0", "", "")
    deal = int(re.sub(r"\D", "", digits)) ** int(power or 1)
    if not 1 <= deal <= MAX_DEAL:
        raise BadDealNumber
    return int(deal)
