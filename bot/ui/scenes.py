"""A game as the renderer sees it, and the same in words for those who do not see the picture."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from bot.rules.cards import RANK_LABELS, RANK_NAMES, Card, Cards
from bot.rules.game import Game
from bot.rules.patterns import Place
from bot.rules.position import Position
from bot.rules.variants import Variant
from bot.storage.preferences import Preferences
from bot.ui.words import listed, pair_words
from renderer import Ending, Face, Look, Scene, Slot

T = TypeVar("T")
USUAL_LOOK = Look()


def in_rows(variant: Variant, cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    edges = accumulate(variant.rows, initial=0)
    return tuple(tuple(cells[start:end]) for start, end in pairwise(edges))


def look_of(preferences: Preferences) -> Look:
    return Look(not preferences.two_colours, preferences.high_contrast)


def _face(card: Card) -> Face:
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


def scene_of(game: Game, ending: Ending | None, look: Look = USUAL_LOOK) -> Scene:
    position, variant = game.position, game.variant
    return Scene(
        title=variant.title,
        rule=pair_words(variant).caption,
        rows=in_rows(variant, [tuple(map(_face, pile)) for pile in position.board]),
        most_buried=len(game.history[0].board[0]) - 1,
        fresh=frozenset(() if ending else map(_face, game.fresh)),
        talon=None if variant.open_piles else len(position.talon),
        slots=tuple(_slot(position, place) for place in _places(position)),
        cleared=position.cleared,
        goal=variant.goal,
        ending=ending,
        look=look,
    )


def _cell_in_words(pile: Cards) -> str:
    if not pile:
        return "empty"
    # Ranks alone, since suits don't matter there and 52 whole names overflow Discord's alt text.
    under = ", ".join(RANK_NAMES[card.rank] for card in pile[-2::-1])
    return f"{pile[-1].name} (on {under})" if under else pile[-1].name


def _reserve_in_words(position: Position) -> str:
    if not position.reserve:
        return "Reserve: empty."
    needed = [
        Card(rank, suit).name if suit else f"any {RANK_NAMES[rank]}"
        for rank, suit in _places(position)
        if rank and (rank, suit) not in position.reserve
    ]
    return f"Reserve: {listed(card.name for card in position.reserve)}; needs {listed(needed)}."


def describe(game: Game) -> str:
    """The whole position, one sentence a line."""
    position, variant = game.position, game.variant
    lines = []
    if not position.won:
        rows = in_rows(variant, [_cell_in_words(pile) for pile in position.board])
        lines += [f"Row {number}: {', '.join(row)}." for number, row in enumerate(rows, start=1)]
        if variant.slots:
            lines.append(_reserve_in_words(position))
        if fresh := sorted(game.fresh):
            lines.append(f"New: {listed(card.name for card in fresh)}.")
    talon = "" if variant.open_piles else f"Talon: {len(position.talon)}. "
    return "\n".join([*lines, f"{talon}Cleared: {position.cleared} of {variant.goal}."])
