"""A game as the renderer sees it, and the same in words for those who do not see the picture."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal, TypeVar

from bot.rules.cards import RANK_LABELS, RANK_NAMES, Card, Suit
from bot.rules.game import Game
from bot.rules.position import Position
from bot.rules.variants import Variant
from bot.ui.words import listed, pair_caption
from renderer import Face, Scene, Slot

T = TypeVar("T")
Ending = Literal["won", "stuck", "resigned"]


def in_rows(variant: Variant, cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    edges = accumulate(variant.rows, initial=0)
    return tuple(tuple(cells[start:end]) for start, end in pairwise(edges))


def _face(card: Card) -> Face:
    return Face(RANK_LABELS[card.rank], card.suit)


def _needs(position: Position) -> list[tuple[int, Suit | None]]:
    """For each slot its rank, and its suit if that is settled."""
    sets, reserve = position.variant.sets, position.reserve
    if not sets or not position.variant.slots:
        return []
    suits = {card.rank: card.suit for card in reserve}
    fixed = reserve[0].suit if reserve and sets.same_suit else None
    return [(rank, suits.get(rank, fixed)) for rank in sets.ranks]


def scene_of(game: Game, ending: Ending | None) -> Scene:
    position, variant = game.position, game.variant
    return Scene(
        title=variant.title,
        rule=pair_caption(variant),
        rows=in_rows(variant, [_face(pile[-1]) if pile else None for pile in position.board]),
        fresh=frozenset(() if ending else map(_face, game.fresh)),
        talon=len(position.talon),
        slots=tuple(
            Slot(RANK_LABELS[rank], suit or "", (rank, suit) in position.reserve)
            for rank, suit in _needs(position)
        ),
        cleared=position.cleared,
        goal=variant.goal,
        ending=ending,
    )


def describe(game: Game) -> str:
    """The whole position, one sentence a line."""
    position, variant = game.position, game.variant
    lines = []
    if not position.won:
        cells = [pile[-1].name if pile else "empty" for pile in position.board]
        lines += [f"Row {n}: {', '.join(row)}." for n, row in enumerate(in_rows(variant, cells), 1)]
        if position.reserve:
            held = listed(card.name for card in position.reserve)
            needed = listed(
                Card(rank, suit).name if suit else f"any {RANK_NAMES[rank]}"
                for rank, suit in _needs(position)
                if (rank, suit) not in position.reserve
            )
            lines.append(f"Reserve: {held}; needs {needed}.")
        elif variant.slots:
            lines.append("Reserve: empty.")
        if fresh := sorted(game.fresh):
            lines.append(f"New: {listed(card.name for card in fresh)}.")
    lines.append(f"Talon: {len(position.talon)}. Cleared: {position.cleared} of {variant.goal}.")
    return "\n".join(lines)
