"""A knot, explained by its cards: a few that cannot leave, as each covers what another needs."""

from functools import reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from bot.rules.cards import RANK_LABELS, Card, Cards
from bot.rules.game import Game
from bot.rules.knots import SMALL, Knot, knot_in
from bot.rules.position import Move, Position, legal_moves, play

_MOST_RANKS = 3


class Wait(NamedTuple):
    """A card cannot leave before one that it needs, and all of those are covered."""

    card: Card
    needs: Cards
    covers: Cards


class Deadlock(NamedTuple):
    cards: Cards
    """All that take part: the knot's, and the reserve's if it holds any of them up."""
    line: tuple[Move, ...]
    """The fewest moves of the knot's own cards after which it shows."""
    waits: tuple[Wait, ...]
    """Each cover waits too."""


def deadlock_in(game: Game, knot: Knot | None = None) -> Deadlock | None:
    """Of that knot, or of a small one. With no move left there is one in any case."""
    position = game.position
    if knot := knot or knot_in(game, SMALL):
        alone = tuple(tuple(c for c in pile if c in knot.cards) for pile in position.board)
        return Deadlock(with_reserve(position, knot.cards), *_first(position._replace(board=alone)))
    if not position.stuck:
        return None
    waits = _fewest_waits(position)
    cards = tuple(card for wait in waits for card in (wait.card, *wait.needs))
    return Deadlock(with_reserve(position, cards), (), waits)


def visible_cause(position: Position) -> tuple[Wait, ...]:
    """Cards that wait for one another, if what they need is of so few ranks that it is plain."""
    waits = _fewest_waits(position)
    return waits if len({wait.needs[0].rank for wait in waits}) <= _MOST_RANKS else ()


def with_reserve(position: Position, cards: Cards) -> Cards:
    return cards if position.variant.set_cards.isdisjoint(cards) else cards + position.reserve


def _first(alone: Position) -> tuple[tuple[Move, ...], tuple[Wait, ...]]:
    """A knot's moves run out before its cards do, so this ends."""
    lines: dict[Position, tuple[Move, ...]] = {alone: ()}
    while True:
        for position, line in lines.items():
            if waits := _fewest_waits(position):
                return line, waits
        lines = {
            play(position, move): (*line, move)
            for position, line in lines.items()
            for move in legal_moves(position)
        }


def _fewest_waits(position: Position) -> tuple[Wait, ...]:
    """Cards that all wait for one another, among which none could be left out.

    A miss asks this of up to a few hundred positions, so sets of cards are held as bits.
    """
    cards = [*chain(*position.board)]
    of_rank = dict.fromkeys(RANK_LABELS, 0)
    under: dict[int, int] = {}
    """For each card that covers others, those others."""
    bit = 1
    for pile in position.board:
        below = 0
        for card in pile:
            of_rank[card.rank] |= bit
            if below:
                under[bit] = below
            below, bit = below | bit, bit << 1
    options = {
        bit: [
            needs
            for rank in _wants(position, cards[bit.bit_length() - 1])
            if (needs := of_rank[rank] & ~bit)
        ]
        for bit in under
    }

    def waiting(among: list[int]) -> dict[int, int]:
        """Those of these cards that wait for one another, each with the cards that it needs."""
        while True:
            covered = reduce(or_, map(under.__getitem__, among), 0)
            found = {
                bit: needs
                for bit in among
                for needs in options[bit][::-1]
                if needs & covered == needs
            }
            if len(found) == len(among):
                return found
            among = [*found]

    waits = waiting([*under])
    for left_out in [*waits]:
        if left_out in waits:
            waits = waiting([bit for bit in waits if bit != left_out]) or waits
    return tuple(_wait(cards, bit, needs, sum(waits)) for bit, needs in waits.items())


def _wait(cards: list[Card], bit: int, needs: int, circle: int) -> Wait:
    """The same in cards. A card's cover is the nearest card above it that is in the circle."""
    needed = [at for at in range(len(cards)) if needs >> at & 1]
    covers = [cards[at + ((above := circle >> at + 1) & -above).bit_length()] for at in needed]
    return Wait(
        cards[bit.bit_length() - 1], tuple(cards[at] for at in needed), (*dict.fromkeys(covers),)
    )


def _wants(position: Position, card: Card) -> list[int]:
    """The card cannot leave until one card of each of these ranks is free."""
    variant = position.variant
    if card not in variant.set_cards:
        return [partner.rank for partner in variant.partners[card][:1]]
    parked = {each.rank for each in position.reserve}
    return sorted({each.rank for each in variant.set_cards} - parked) if card.rank in parked else []
