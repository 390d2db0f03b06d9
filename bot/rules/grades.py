"""How hard a deal with open piles is, by how four reference players fare on it."""

from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import cache, partial
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.rules.cards import write_cards
from bot.rules.deals import shuffled
from bot.rules.piles import Cells, OutOfBudget, Piles, State
from bot.rules.position import Position, lay_out
from bot.rules.solver import BUDGET
from bot.rules.variants import Variant

GAMES = 40
"""How many games each reference player plays on a deal."""
_FORESIGHT = 6


class Player(StrEnum):
    """The reference players, from weakest to strongest.

    Where its own rule leaves a tie, each player chooses as the player listed before it would.
    """

    RANDOM = "random"
    DIGGER = "digger"
    """Takes from the tallest piles."""
    CAREFUL = "careful"
    """Prefers the move whose cards lie on the most cards that need them, such as a 4 on a 7."""
    PLANNER = "planner"
    """Prefers a move after which play can go on for six more moves, or reach a win."""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


_RARELY, _MOSTLY = (0, 0.2), (0.8, 1)
_WINS: dict[Grade, dict[Player, tuple[float, float]]] = {
    Grade.EASY: {Player.DIGGER: (0.9, 1), Player.CAREFUL: _MOSTLY},
    Grade.MEDIUM: {Player.CAREFUL: _MOSTLY, Player.DIGGER: _RARELY},
    Grade.HARD: {Player.DIGGER: _RARELY, Player.CAREFUL: _RARELY, Player.PLANNER: _MOSTLY},
    Grade.EXPERT: {Player.DIGGER: _RARELY, Player.CAREFUL: _RARELY, Player.PLANNER: _RARELY},
}
"""For each grade, the lowest and highest share of its games that each player may win. A deal must
also be winnable to have a grade.
"""


class Trial:
    """The reference players on one deal. The same deal gives the same results."""

    def __init__(self, position: Position) -> None:
        self.piles = Piles(position, BUDGET)
        self._seed = write_cards(sum(position.board, ()))
        self.favourites = cache(self._favourites)
        self._lasts = cache(self._can_last)

    def outcomes(self, player: Player) -> Iterable[bool]:
        rng = Random(self._seed)
        for _ in range(GAMES):
            state = self.piles.start
            while moves := self.favourites(player, state):
                state = self.piles.after(state, rng.choice(moves))
            yield self.piles.is_won(state)

    def has_grade(self, grade: Grade) -> bool:
        with suppress(OutOfBudget):
            fits = all(self._wins_within(*each) for each in _WINS[grade].items())
            return fits and self.piles.wins(self.piles.start)
        return False

    def choices_that_can_lose(self) -> int:
        """How many positions along one winning line offer a move that loses."""
        piles, state, count = self.piles, self.piles.start, 0
        while moves := piles.moves(state):
            good = [move for move in moves if piles.wins(piles.after(state, move))]
            count += len(good) < len(moves)
            state = piles.after(state, max(good, key=partial(piles.tallness, state)))
        return count

    def _wins_within(self, player: Player, shares: tuple[float, float]) -> bool:
        """Whether the player wins a share within `shares`. Stops once that is ruled out."""
        least, most = (round(share * GAMES) for share in shares)
        wins = enumerate(accumulate(self.outcomes(player)), start=1)
        return all(least - (GAMES - played) <= won <= most for played, won in wins)

    def _favourites(self, player: Player, state: State) -> list[Cells]:
        piles = self.piles

        def merit(move: Cells) -> tuple[int, ...]:
            return (
                player is Player.PLANNER and self._lasts(piles.after(state, move), _FORESIGHT),
                player in (Player.PLANNER, Player.CAREFUL) and piles.frees(state, move),
                player is not Player.RANDOM and piles.tallness(state, move),
            )

        merits = {move: merit(move) for move in piles.moves(state)}
        best = max(merits.values(), default=())
        return [move for move in merits if merits[move] == best]

    def _can_last(self, state: State, moves: int) -> bool:
        piles = self.piles
        return (
            not moves
            or piles.is_won(state)
            or any(self._lasts(piles.after(state, move), moves - 1) for move in piles.moves(state))
        )


def has_grade(grade: Grade, position: Position) -> bool:
    return Trial(position).has_grade(grade)


def grade_of(position: Position) -> Grade | None:
    return next(filter(Trial(position).has_grade, Grade), None)


class GradeRow(NamedTuple):
    share: float
    """The share of all measured deals that belong in this row."""
    choices: float
    wins: dict[Player, float]


def measure_grades(variant: Variant, deals: Iterable[int]) -> dict[str, GradeRow]:
    """A row of figures for the winnable deals, and a row for each grade that occurs among them."""
    rows: dict[str, list[tuple[int, dict[Player, float]]]] = {k: [] for k in ("winnable", *Grade)}
    count = 0
    for deal in deals:
        count, trial = count + 1, Trial(lay_out(variant, shuffled(deal)))
        with suppress(OutOfBudget):
            if trial.piles.wins(trial.piles.start):
                wins = {player: fmean(trial.outcomes(player)) for player in Player}
                row = (trial.choices_that_can_lose(), wins)
                for name in ["winnable", *filter(trial.has_grade, Grade)]:
                    rows[name].append(row)
    return {
        name: GradeRow(
            len(found) / count,
            fmean(choices for choices, _ in found),
            {player: fmean(wins[player] for _, wins in found) for player in Player},
        )
        for name, found in rows.items()
        if found
    }
