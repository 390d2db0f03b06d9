"""A game as the renderer sees it, and the same in words for those who do not see the picture."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, pairwise
from math import ceil
from typing import NamedTuple, TypeVar

from bot.rules.cards import DECK, JACK, KING, QUEEN, RANK_LABELS, Card, Cards
from bot.rules.game import Game
from bot.rules.patterns import Place
from bot.rules.position import Move, Position
from bot.rules.variants import Variant
from bot.storage.preferences import Preferences
from bot.ui.board.rulebook import pairing
from bot.ui.language import later, listed, tr
from bot.ui.words import card_name, rank_name, title
from renderer import Ending, Face, Legend, Look, Scene, Slot

T = TypeVar("T")
USUAL_LOOK = Look()

_BANNERS = {
    "won": later("You won!"),
    "shared": later("All clear!"),
    "stuck": later("No moves left"),
    "resigned": later("You gave up"),
    "solved": later("Solved!"),
    "missed": later("Missed"),
}
_ANY = {JACK: later("any jack"), QUEEN: later("any queen"), KING: later("any king")}


class Marks(NamedTuple):
    """What a picture points out."""

    starred: Cards | None = None
    """The cards that get a star. With None, a game in play that has no other marks stars the cards
    that its last move uncovered."""
    crossed: Cards = ()
    """The cards of a wrong move."""
    lit: Cards = ()
    """The cards to highlight. If there are any, all other cards are dimmed."""
    ticked: Cards = ()
    """The cards of a right move."""
    numbered: tuple[Move, ...] = ()
    """A sequence of moves. Each card is labelled with the number of its move, from 1."""


NO_MARKS = Marks()


def in_rows(variant: Variant, cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    """Split the cells into the variant's rows, or into rows of two if a puzzle has fewer piles."""
    rows = variant.rows if len(cells) == variant.cells else [2] * ceil(len(cells) / 2)
    edges = accumulate(rows, initial=0)
    return tuple(tuple(cells[start:end]) for start, end in pairwise(edges))


def look_of(preferences: Preferences) -> Look:
    return Look(not preferences.two_colours, preferences.high_contrast)


@cache
def face_of(card: Card) -> Face:
    return Face(RANK_LABELS[card.rank], card.suit)


def _places(position: Position) -> list[Place]:
    variant = position.variant
    return variant.sets.places(position.reserve) if variant.sets and variant.slots else []


def _slot(position: Position, place: Place) -> Slot:
    rank, suit = place
    if rank is None:
        ranks = [card.rank for card in position.variant.set_cards]
        return Slot(f"{RANK_LABELS[min(ranks)]}–{RANK_LABELS[max(ranks)]}", "", filled=False)
    return Slot(RANK_LABELS[rank], suit or "", place in position.reserve)


def slots_of(position: Position) -> tuple[Slot, ...]:
    return tuple(_slot(position, place) for place in _places(position))


def _legend(position: Position, ending: Ending | None) -> Legend:
    cleared, goal = position.cleared, position.goal
    return Legend(
        talon=tr("Talon"),
        reserve=tr("Reserve"),
        cleared=tr("Cleared"),
        of_goal=tr("of {goal}", goal=goal),
        progress=tr("{cards} of {goal} cleared", cards=cleared, goal=goal),
        banner=tr(_BANNERS[ending]) if ending else "",
    )


def _has_a_reserve(game: Game) -> bool:
    """Whether to show the reserve. A short puzzle with no card that could be parked shows none."""
    variant, board, reserve, talon, _ = game.start
    return bool(variant.slots) and not variant.set_cards.isdisjoint(chain(*board, reserve, talon))


def scene_of(
    game: Game,
    ending: Ending | None,
    look: Look = USUAL_LOOK,
    marks: Marks = NO_MARKS,
    heading: str = "",
) -> Scene:
    position, variant = game.position, game.variant
    new = () if ending or marks != NO_MARKS else game.fresh
    return Scene(
        title=heading or title(variant),
        rule=pairing(variant).caption,
        rows=in_rows(variant, [tuple(map(face_of, pile)) for pile in position.board]),
        most_buried=max(2, *map(len, game.start.board)) - 1,
        fresh=frozenset(map(face_of, new if marks.starred is None else marks.starred)),
        talon=None if variant.open_piles else len(position.talon),
        slots=slots_of(position) if _has_a_reserve(game) else (),
        cleared=position.cleared,
        goal=position.goal,
        ending=ending,
        look=look,
        legend=_legend(position, ending),
        lit=frozenset(map(face_of, marks.lit)),
        crossed=frozenset(map(face_of, marks.crossed)),
        ticked=frozenset(map(face_of, marks.ticked)),
        numbered=tuple(tuple(map(face_of, move)) for move in marks.numbered),
    )


def pile_in_words(pile: Cards, whole_deck: bool = False) -> str:
    """A pile in words: its top card, and then the cards under it.

    With a whole deck, covered cards are named by rank only: 52 full names overflow the alt text.
    """
    if not pile:
        return tr("empty")
    names = (rank_name(card.rank) if whole_deck else card_name(card) for card in pile[-2::-1])
    if under := ", ".join(names):
        return tr("{card} (on {ranks})", card=card_name(pile[-1]), ranks=under)
    return card_name(pile[-1])


def _reserve_in_words(position: Position) -> str:
    if not position.reserve:
        return tr("Reserve: empty.")
    needed = [
        card_name(Card(rank, suit)) if suit else tr(_ANY[rank])
        for rank, suit in _places(position)
        if rank and (rank, suit) not in position.reserve
    ]
    held = listed(map(card_name, position.reserve))
    return tr("Reserve: {cards}; needs {others}.", cards=held, others=listed(needed))


def describe(game: Game) -> str:
    """The whole position, one sentence a line."""
    position, variant = game.position, game.variant
    lines = []
    if not position.won:
        whole_deck = position.size == len(DECK)
        rows = in_rows(variant, [pile_in_words(pile, whole_deck) for pile in position.board])
        for number, row in enumerate(rows, start=1):
            lines.append(tr("Row {number}: {cards}.", number=number, cards=", ".join(row)))
        if _has_a_reserve(game):
            lines.append(_reserve_in_words(position))
        if fresh := sorted(game.fresh):
            lines.append(tr("New: {cards}.", cards=listed(map(card_name, fresh))))
    progress = tr("Cleared: {cards} of {goal}.", cards=position.cleared, goal=position.goal)
    if not variant.open_piles:
        progress = f"{tr('Talon: {cards}.', cards=len(position.talon))} {progress}"
    return "\n".join([*lines, progress])
