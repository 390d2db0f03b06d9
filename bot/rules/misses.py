"""Explaining a short puzzle on one screen: why a move lost, and how the puzzle is solved.

Removing cards only uncovers others, so a pair that is part of some win is safe to take at once. A
losing pair therefore always has a wrong partner, and a losing park takes a slot that another card
needed first. The card that loses its partner or its slot is the robbed card.

>>> from bot.rules import cards, game, variants
>>> puzzle = game.read_game(variants.OPEN_ELEVENS, "7S 4H,7D,4C|||4").position
>>> miss = Misses(puzzle).explain(puzzle, cards.read_cards("4C 7D"))
>>> print(miss.taken, "was needed by", *miss.robbed)
7♦ was needed by 4♥
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bot.rules.cards import Card, Cards
from bot.rules.deadlocks import Wait, circle_in
from bot.rules.game import Game
from bot.rules.piles import Piles, State
from bot.rules.position import Move, Position, legal_moves, play


class Miss(NamedTuple):
    before: Position
    made: Move
    taken: Card
    """The card of the move that was needed elsewhere, or the card that was parked too soon."""
    robbed: Cards
    """Every card that `taken` leaves with in some win, or that some win parks in its slot first."""
    dead_end: Position
    """Where the best play after the miss ends: no move is left, and as few cards as possible."""
    circle: tuple[Wait, ...]
    """The cards that wait for one another in the dead end. Robbed cards come first."""
    right: Move
    """A winning move. If possible, it takes a robbed card or digs towards one."""

    @property
    def robbed_waits(self) -> bool:
        return self.circle[0].card in self.robbed

    @property
    def depths(self) -> dict[Card, int]:
        """For each robbed card in a pile that the winning move takes from, how deep it lies."""
        return _depths(self.before, self.robbed, self.right)

    @property
    def ranks_needed(self) -> int:
        """How many ranks the circle waits for. Each takes one sentence to explain."""
        return len({wait.needs[0].rank for wait in self.circle})


class Misses:
    """Explains the losing moves of one puzzle, and shares its searches among them."""

    def __init__(self, puzzle: Position) -> None:
        self._piles = Piles(puzzle)
        self._fewest: dict[State, int] = {}

    def explain(self, before: Position, made: Move) -> Miss:
        """Why `made` loses. `before` must be winnable, and must follow from the puzzle."""
        ends = self._dead_ends(play(before, made))
        options = []
        for taken in made:
            robbed = self._robbed(before, taken, parked=len(made) == 1)
            right = self._right(before, taken, robbed)
            for end in ends:
                circle = sorted(circle_in(end, robbed), key=lambda wait: wait.card not in robbed)
                options.append(Miss(before, made, taken, robbed, end, (*circle,), right))
        return min(options, key=_hardness_to_read)

    def _wins_from(self, state: State) -> list[tuple[Move, State]]:
        piles = self._piles
        return [
            (piles.cards(state, move), after)
            for move in piles.moves(state)
            if piles.wins(after := piles.after(state, move))
        ]

    def _robbed(self, before: Position, taken: Card, *, parked: bool) -> Cards:
        robbed, seen = set[Card](), {start := self._piles.state_of(before)}
        while_it_stays = [start]
        for state in while_it_stays:
            for move, after in self._wins_from(state):
                if (move[0].rank == taken.rank) if parked else (taken in move):
                    robbed.update(move)
                if taken not in move and after not in seen:
                    seen.add(after)
                    while_it_stays.append(after)
        return tuple(sorted(robbed - {taken}))

    def _right(self, before: Position, taken: Card, robbed: Cards) -> Move:
        def distance(move: Move) -> tuple[int, bool]:
            depth = min(_depths(before, robbed, move).values(), default=before.size)
            return depth, taken not in move

        wins = self._wins_from(self._piles.state_of(before))
        return min((move for move, _ in wins), key=distance)

    def _fewest_left(self, state: State) -> int:
        if state not in self._fewest:
            piles = self._piles
            later = [self._fewest_left(piles.after(state, move)) for move in piles.moves(state)]
            self._fewest[state] = min(later) if later else piles.left(state)
        return self._fewest[state]

    def _dead_ends(self, lost: Position) -> list[Position]:
        piles, ends = self._piles, []
        seen = {start := piles.state_of(lost)}
        best_play, fewest = [(start, lost)], self._fewest_left(start)
        for state, position in best_play:
            if not (moves := piles.moves(state)):
                ends.append(position)
            for move in moves:
                after = piles.after(state, move)
                if after not in seen and self._fewest_left(after) == fewest:
                    seen.add(after)
                    best_play.append((after, play(position, piles.cards(state, move))))
        return ends


def _depths(position: Position, cards: Cards, move: Move) -> dict[Card, int]:
    piles = [pile for pile in position.board if pile and pile[-1] in move]
    return {card: pile[::-1].index(card) for pile in piles for card in cards if card in pile}


def _hardness_to_read(miss: Miss) -> tuple[int, ...]:
    needed = {*chain(*(wait.needs for wait in miss.circle))}
    at_once = not set(miss.robbed).isdisjoint(miss.right)
    sizes = miss.ranks_needed, len(miss.robbed), len(miss.circle) + len(needed)
    return not miss.robbed_waits, *sizes, not at_once


def miss_in(game: Game) -> Miss:
    """Why the last move lost this short puzzle."""
    before = game.history[-2]
    return Misses(before).explain(before, game.moves[-1])


def misses_in(puzzle: Position) -> Iterator[tuple[Position, Move]]:
    """Every losing move that a player can make, with the position in which they make it."""
    piles, seen, ahead = Piles(puzzle), {puzzle}, [puzzle]
    for position in ahead:
        for move in legal_moves(position):
            state = piles.state_of(after := play(position, move))
            if not piles.wins(state):
                yield position, move
            elif after not in seen and not piles.is_safe(state):
                seen.add(after)
                ahead.append(after)


def shortest_solution(position: Position, first: Move = ()) -> tuple[Move, ...]:
    """The fewest moves after which no order can lose, beginning with `first` if that is given."""
    piles = Piles(position)
    start = piles.state_of(play(position, first) if first else position)
    lines: dict[int, tuple[Move, ...]] = {start: (first,) if first else ()}
    while lines:
        for state, line in lines.items():
            if piles.is_safe(state):
                return line
        lines = {
            after: (*line, piles.cards(state, move))
            for state, line in lines.items()
            for move in piles.moves(state)
            if piles.wins(after := piles.after(state, move))
        }
    return ()
