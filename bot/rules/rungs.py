"""Finding short puzzles, and ranking them on the ladder's rungs.

A losing move leaves a knot: a group of cards that block one another (see `knots.py`). The larger
the knots that a player must foresee to solve a puzzle, the higher its rung.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, starmap
from math import ceil
from random import Random
from statistics import fmean

from bot.rules.cards import COURTS, TEN, Card, Suit
from bot.rules.errors import NoDealFound
from bot.rules.grades import Player, Trial
from bot.rules.knots import Knots
from bot.rules.misses import Misses, misses_in
from bot.rules.piles import Cells, Piles, State
from bot.rules.position import Position
from bot.rules.variants import OPEN_ELEVENS

RUNGS = range(1, 11)
_MOST_STATES = 400
"""The most positions that may be reachable from a puzzle, so that judging a move takes
milliseconds.
"""
_MOST_DRAWS = 50_000
_ROUNDING = 1e-9
_BY_SIGHT, _AT_RANDOM, _BY_CARE = 0.8, 0.25, 0.2
_LAST_BY_CARE = 2
"""The highest rung whose puzzles the Careful player may win more often than `_BY_CARE`."""
_FIRST_WITH_COURTS = _LAST_PLAIN = 4
_TALLEST, _MOST_PILES = 6, 8
_SIZES = {
    1: (8, 10),
    2: (10, 12),
    3: (14,),
    4: (14, 16),
    5: (16, 18, 20),
    6: (18, 20),
    7: (20, 22, 24),
    8: (22, 24),
    9: (24, 26, 28),
    10: (26, 28),
}
"""For each rung, the numbers of cards at which random layouts often turn out to be of that rung."""


def _chance(piles: Piles, options: Callable[[State], list[Cells]]) -> float:
    """The exact chance of a win for a player who picks at random among the moves in `options`."""

    @cache
    def chance(state: State) -> float:
        if piles.is_won(state) or not piles.wins(state):
            return piles.is_won(state)
        return fmean([chance(piles.after(state, move)) for move in options(state)])

    return chance(piles.start)


def chance_of(player: Player, puzzle: Position) -> float:
    trial = Trial(puzzle)
    return _chance(trial.piles, partial(trial.favourites, player))


def sight(puzzle: Position) -> int:
    """The size of knot, in cards, that a player must be able to see to solve the puzzle.

    This is the least n at which a player wins 80% of the time by picking at random among the moves
    that leave no knot of n cards or fewer.
    """
    return _sight(puzzle, Piles(puzzle))


def _sight(puzzle: Position, piles: Piles) -> int:
    knots = Knots(piles, puzzle.variant)

    @cache
    def knot_size(state: State) -> int:
        return puzzle.size + 1 if piles.wins(state) else next(knots.smallest(state))[0]

    def options(seen: int, state: State) -> list[Cells]:
        return [move for move in piles.moves(state) if knot_size(piles.after(state, move)) > seen]

    sights = range(puzzle.size + 1)
    return next(n for n in sights if _chance(piles, partial(options, n)) >= _BY_SIGHT - _ROUNDING)


def rung_of(puzzle: Position) -> int | None:
    """The puzzle's rung, which is half its `sight` rounded up, or None if the puzzle is unfit.

    A puzzle is unfit if it cannot be won, if luck or a rule of thumb would solve it, if it is too
    large or has court cards too early, or if one screen could not explain one of its losing moves.
    """
    piles = (trial := Trial(puzzle)).piles
    if not piles.wins(piles.start):
        return None
    careful_fails = (
        _chance(piles, partial(trial.favourites, Player.CAREFUL)) <= _BY_CARE + _ROUNDING
    )
    if not careful_fails and puzzle.size > _most_cards(_LAST_BY_CARE):
        return None  # This would be refused below anyway, so skip the costly checks.
    if _states(piles) > _MOST_STATES or _chance(piles, piles.moves) > _AT_RANDOM + _ROUNDING:
        return None
    rung = ceil(_sight(puzzle, piles) / 2)
    fits = rung in RUNGS and puzzle.size <= _most_cards(rung)
    fits &= rung >= _FIRST_WITH_COURTS or not has_set_cards(puzzle)
    fits &= careful_fails or rung <= _LAST_BY_CARE
    return rung if fits and _explains_itself(puzzle, rung) else None


def has_set_cards(puzzle: Position) -> bool:
    return not puzzle.variant.set_cards.isdisjoint(chain(*puzzle.board))


def _explains_itself(puzzle: Position, rung: int) -> bool:
    """Whether each miss takes at most three sentences, or on a low rung two, with a robbed card."""
    misses = starmap(Misses(puzzle).explain, misses_in(puzzle))
    if rung <= _LAST_PLAIN:
        return all(miss.robbed_waits and miss.ranks_needed <= 2 for miss in misses)
    return all(miss.ranks_needed <= 3 for miss in misses)


def _most_cards(rung: int) -> int:
    """The most cards that a puzzle of this rung may have.

    The first rungs stay small, because the step up to rung 3 is where players would give up.
    """
    return max(14, 8 + 2 * rung) if rung <= 4 else 12 + 2 * rung


def _states(piles: Piles) -> int:
    seen, ahead = set[State](), {piles.start}
    while ahead and len(seen) <= _MOST_STATES:
        seen |= ahead
        ahead = {piles.after(state, move) for state in ahead for move in piles.moves(state)}
    return len(seen)


def _layout(rung: int, rng: Random) -> Position:
    size = rng.choice(_SIZES[rung])
    sets = rng.choice((0, 2)) if rung >= _FIRST_WITH_COURTS else 0
    pairs = [(low, 11 - low) for low in range(1, TEN // 2 + 1)] * len(Suit)
    ranks = [*sum(rng.sample(pairs, (size - 3 * sets) // 2), ()), *COURTS * sets]
    cards = [
        Card(rank, suit)
        for rank in sorted(set(ranks))
        for suit in rng.sample([*Suit], ranks.count(rank))
    ]
    rng.shuffle(cards)
    count = min(_MOST_PILES, round((size + 8) / 5 + rng.uniform(-0.7, 0.7)))
    piles = [[cards.pop()] for _ in range(count)]
    for card in cards:  # Each goes on the shorter of two random piles, so few piles grow tall.
        one, other = divmod(rng.randrange(count * (count - 1)), count - 1)
        min(piles[one], piles[other + (other >= one)], key=len).append(card)
    return Position(OPEN_ELEVENS, tuple(map(tuple, piles)), (), (), size)


def find_puzzles(rung: int, rng: Random) -> Iterator[tuple[int, Position]]:
    """Yield each puzzle that turns up, with its rung, and stop after one of the wanted rung.

    Raises NoDealFound if `_MOST_DRAWS` random layouts give no puzzle of that rung.
    """
    for _ in range(_MOST_DRAWS):
        layout = _layout(rung, rng)
        if max(map(len, layout.board)) <= _TALLEST and (found := rung_of(layout)):
            yield found, layout
            if found == rung:
                return
    raise NoDealFound
