"""Judging moves in a game with a talon, from only what its player could see.

Each choice is played out carefully over the same seeded orders of the unseen cards.
"""

from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.rules.cards import DECK, Card
from bot.rules.position import Move, Position, play
from bot.rules.solver import cannot_hurt, choices

Step = tuple[Position, Move]

_MOVES = 70_000
"""At most this many are played out for one review."""
_MOST_ORDERS = 200
_CHOICE_WEIGHT = 4
"""A real choice gets this many times the orders of a move that only the chart needs."""
_CLEAR_GAP, _STANDARD_ERRORS = 0.08, 2.5


class Judgement(NamedTuple):
    standing: float
    """Before the move: the chance of a win or, with open piles, the share of moves that keep it."""
    chance: float
    """After the move."""
    better: Move = ()
    worse: Move = ()
    """One that the player did well to avoid."""
    other_chance: float = 0
    """After that better or worse move."""

    @property
    def cost(self) -> float:
        return self.other_chance - self.chance


def careful_move(position: Position) -> Move | None:
    """The set with most cards showing, or the pair with fewest other uses. It does not peek."""
    moves = choices(position)
    if len(moves) < 2:
        return moves[0] if moves else None
    variant, exposed = position.variant, position.exposed
    if sets := variant.sets:
        members = [card for card in exposed if card in variant.set_cards]
        return max(moves, key=lambda move: sum(not sets.fault((*move, c)) for c in members))
    return min(moves, key=lambda move: sum(card in other for other in moves for card in move))


def _wins(position: Position) -> bool:
    while move := careful_move(position):
        position = play(position, move)
    return position.won


def _options(position: Position, made: Move) -> list[Move]:
    """The move made, and one of each other kind that might have been better."""
    if cannot_hurt(position, made):
        return [made]

    def kind(move: Move) -> object:
        return move[0].suit if position.variant.suits_matter else [card.rank for card in move]

    others = {
        str(kind(move)): move for move in choices(position) if move[1:] or kind(move) != kind(made)
    }
    return [made, *(move for move in others.values() if move != made)]


class Judge:
    def __init__(self, steps: list[Step]) -> None:
        self._options = {step: _options(*step) for step in steps}
        work = sum(
            len(options) * self._weight(options) * (position.size - position.cleared) * 0.6
            for (position, _), options in self._options.items()
        )
        self._orders_each = min(_MOST_ORDERS // _CHOICE_WEIGHT, max(4, int(_MOVES / (work or 1))))
        rng = Random(11)
        self._orders: list[list[Card]] = [rng.sample(DECK, len(DECK)) for _ in range(_MOST_ORDERS)]

    @staticmethod
    def _weight(options: list[Move]) -> int:
        return _CHOICE_WEIGHT if len(options) > 1 else 1

    def judge_all(self) -> dict[Step, Judgement]:
        return {step: self.judge(step) for step in self._options}

    def judge(self, step: Step) -> Judgement:
        position, options = step[0], self._options[step]
        unseen = set(position.talon)
        guesses = [
            position._replace(talon=tuple([card for card in order if card in unseen]))
            for order in self._orders[: self._orders_each * self._weight(options)]
        ]
        results = {move: [_wins(play(guess, move)) for guess in guesses] for move in options}
        chances = {move: fmean(wins) for move, wins in results.items()}
        made = options[0]
        best, worst = max(options, key=chances.__getitem__), min(options, key=chances.__getitem__)
        judgement = Judgement(chances[best], chances[made])
        if _clearly_beats(results[best], results[made]):
            return judgement._replace(better=best, other_chance=chances[best])
        if _clearly_beats(results[made], results[worst]):
            return judgement._replace(worse=worst, other_chance=chances[worst])
        return judgement


def _clearly_beats(these: list[bool], those: list[bool]) -> bool:
    """By more than the sample's noise, judged on the orders in which the two differ."""
    gains = [this - that for this, that in zip(these, those, strict=True) if this != that]
    return sum(gains) > max(_CLEAR_GAP * len(these), _STANDARD_ERRORS * sqrt(len(gains)))
