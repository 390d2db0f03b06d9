"""Explaining a lost position by a few cards that cannot leave, as each covers what another needs.

A knot (see `knots.py`) says which cards cannot be cleared, and a deadlock says why. Here top
cards that add up to 11 leave together, and each pile's top card is on the right. The 5♠ and 6♦
can leave, but the 2♦ and the 4♥ wait for each other for good:

    7♠ 2♦
    9♣ 4♥
    5♠
    6♦

>>> from bot.rules import game, variants
>>> lost = game.read_game(variants.OPEN_ELEVENS, "7S 2D,9C 4H,5S,6D|||6")
>>> for wait in deadlock_in(lost).waits:
...     print(wait.card, "needs", *wait.needs, "which is under", *wait.covers)
2♦ needs 9♣ which is under 4♥
4♥ needs 7♠ which is under 2♦
"""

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
    """`card` cannot leave until one of `needs` is free, and those all lie under `covers`."""

    card: Card
    needs: Cards
    covers: Cards


class Deadlock(NamedTuple):
    cards: Cards
    """The cards that take part. If one of these needs the reserve, its cards are included too."""
    line: tuple[Move, ...]
    """The fewest moves, using only the knot's cards, after which the waits can be seen."""
    waits: tuple[Wait, ...]
    """Every card that covers a needed card is itself waiting, so the waits form a circle."""


def deadlock_in(game: Game, knot: Knot | None = None) -> Deadlock | None:
    """The deadlock in the given knot or, by default, in a knot of at most `SMALL` cards.

    If there is no such knot, the result is None, unless the game has no move left.
    """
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
    """Cards that wait for one another, if a player could see that at a glance, or else nothing.

    The test is that the cards they need are of at most `_MOST_RANKS` ranks.
    """
    waits = _fewest_waits(position)
    return waits if len({wait.needs[0].rank for wait in waits}) <= _MOST_RANKS else ()


def circle_in(dead_end: Position, preferred: Cards = ()) -> tuple[Wait, ...]:
    """The few cards that wait for one another where no move is left.

    If there are several such circles, one in which a `preferred` card waits is looked for first.
    """
    return _fewest_waits(dead_end, preferred)


def with_reserve(position: Position, cards: Cards) -> Cards:
    return cards if position.variant.set_cards.isdisjoint(cards) else cards + position.reserve


def _first(alone: Position) -> tuple[tuple[Move, ...], tuple[Wait, ...]]:
    """The shortest line to a circle of waits, and those waits, on a board that holds only a knot.

    The loop ends because a knot cannot be cleared: its moves run out before its cards do.
    """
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


def _fewest_waits(position: Position, preferred: Cards = ()) -> tuple[Wait, ...]:
    """A group of cards that all wait for one another, with no card to spare. It may be empty.

    Judging one puzzle calls this for up to a few hundred positions. For speed, a set of cards is
    therefore an integer with one bit for each card.
    """
    cards = [*chain(*position.board)]
    of_rank = dict.fromkeys(RANK_LABELS, 0)
    under: dict[int, int] = {}
    """For each card that covers others, the cards under it."""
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
        """The cards in `among` that wait for one another, each with the cards that it needs."""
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
    kept = sum(1 << cards.index(card) for card in preferred if card in cards)
    for needed in (kept, -1):  # First shrink around the preferred cards, and then around any.
        for left_out in [*waits] if needed & sum(waits) else ():
            if left_out in waits:
                rest = waiting([bit for bit in waits if bit != left_out])
                waits = rest if needed & sum(rest) else waits
    return tuple(_wait(cards, bit, needs, sum(waits)) for bit, needs in waits.items())


def _wait(cards: list[Card], bit: int, needs: int, circle: int) -> Wait:
    """Turn a wait from bits into cards. `circle` has a bit for every waiting card.

    A needed card's cover is the nearest waiting card above it.
    """
    needed = [at for at in range(len(cards)) if needs >> at & 1]
    covers = [cards[at + ((above := circle >> at + 1) & -above).bit_length()] for at in needed]
    return Wait(
        cards[bit.bit_length() - 1], tuple(cards[at] for at in needed), (*dict.fromkeys(covers),)
    )


def _wants(position: Position, card: Card) -> list[int]:
    """The ranks that a card waits for: it cannot leave until a card of each rank is free.

    A 4 waits for a 7. If a jack is already parked, a second jack waits for a queen and a king.
    """
    variant = position.variant
    if card not in variant.set_cards:
        return [partner.rank for partner in variant.partners[card][:1]]
    parked = {each.rank for each in position.reserve}
    return sorted({each.rank for each in variant.set_cards} - parked) if card.rank in parked else []
