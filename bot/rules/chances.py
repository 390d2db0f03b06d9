"""Judging the moves of a game with a talon, using only the cards that the player could see.

Each candidate move is tried against the same seeded shuffles of the unseen cards. `careful_move`
plays each of those games to its end, and the share that it wins is the candidate's chance.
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
"""Roughly the most moves to simulate for one review. A longer game gets fewer shuffles a move."""
_MOST_ORDERS = 200
_CHOICE_WEIGHT = 4
"""A move that had alternatives gets this many times the shuffles of a move that had none, whose
chance is needed only for the chart.
"""
_CLEAR_GAP, _STANDARD_ERRORS = 0.08, 2.5


class Judgement(NamedTuple):
    standing: float
    """How the game stood before the move. With a talon, this is the chance of a win. With open
    piles, it is the share of legal moves that keep the win in reach.
    """
    chance: float
    """The chance of a win after the move. With open piles it is 0 or 1."""
    better: Move = ()
    worse: Move = ()
    """A clearly worse move, which the player did well to avoid."""
    other_chance: float = 0
    """The chance of a win after the `better` or `worse` move."""

    @property
    def cost(self) -> float:
        return self.other_chance - self.chance


def careful_move(position: Position) -> Move | None:
    """The move of a careful player, who does not look at the talon.

    Given a real choice, the player works on the set with the most cards showing or, in a game
    without sets, takes the pair whose cards have the fewest other uses.
    """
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
    """The move that was made, and then one move of each kind that might have been better.

    Moves are of one kind if they have the same ranks or, where suits matter, the same suit.
    """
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
    """Whether one move wins clearly more often than another, over the same shuffles.

    The lead must exceed both `_CLEAR_GAP` of all the shuffles and the sampling noise, which is
    estimated from the shuffles in which only one of the two moves wins.
    """
    gains = [this - that for this, that in zip(these, those, strict=True) if this != that]
    return sum(gains) > max(_CLEAR_GAP * len(these), _STANDARD_ERRORS * sqrt(len(gains)))
