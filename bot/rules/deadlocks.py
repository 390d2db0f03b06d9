"""A knot, explained by its cards: a few that cannot leave, as each covers what another needs."""

from itertools import chain
from typing import NamedTuple

from bot.rules.cards import Card, Cards
from bot.rules.game import Game
from bot.rules.knots import SMALL, Knot, knot_in
from bot.rules.position import Move, Position, legal_moves, play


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
    """With no card among them that could be left out."""
    waits = _waits(position, {card for pile in position.board for card in pile[1:]})
    for card in chain(*position.board) if waits else ():
        waits = _waits(position, {wait.card for wait in waits} - {card}) or waits
    return waits


def _waits(position: Position, cards: set[Card]) -> tuple[Wait, ...]:
    """Of those among the cards that wait for one another."""
    cover_of = {
        under: next((over for over in pile[at + 1 :] if over in cards), None)
        for pile in position.board
        for at, under in enumerate(pile)
    }
    waits: dict[Card, Wait] = {}
    for card in filter(cards.__contains__, cover_of):
        for wanted in _wants(position, card):
            needs = tuple(each for each in cover_of if each in wanted)
            if needs and all(covers := dict.fromkeys(map(cover_of.get, needs))):
                waits.setdefault(card, Wait(card, needs, tuple(filter(None, covers))))
    return tuple(waits.values()) if len(waits) == len(cards) else _waits(position, set(waits))


def _wants(position: Position, card: Card) -> list[Cards]:
    """It needs one card out of each of these."""
    variant, parked = position.variant, {each.rank for each in position.reserve}
    if card not in variant.set_cards:
        return [variant.partners[card]]
    missing = {each.rank for each in variant.set_cards} - parked if card.rank in parked else ()
    return [tuple(c for c in variant.set_cards if c.rank == rank) for rank in sorted(missing)]
