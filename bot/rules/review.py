"""Looking back on a game: how it stood at each move, and the few moves that mattered."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.chances import Judge, Judgement, Step
from bot.rules.game import Game
from bot.rules.lines import nearest
from bot.rules.piles import OutOfBudget, Piles
from bot.rules.position import Move, Position
from bot.rules.solver import verdict

TRIES = 4
"""How many of a game's tries are reviewed, counting back from the latest."""
_MOMENTS, _FINDS = 5, 3
_APART = 3
"""A good move is pointed out only if it is at least this many moves from the try's other moments.
Moves that are closer than that belong to one idea.
"""
_BUDGET = 120_000
_LONG_ODDS = 0.4


class Story(Enum):
    SLIPPED = auto()
    """Some move lost the win or, with a talon, clearly cost chances."""
    RECOVERED = auto()
    """A move slipped in the same way, in this try or an earlier one, and yet the game was won."""
    WELL_PLAYED = auto()
    GOOD_LUCK = auto()
    BAD_LUCK = auto()
    UNWINNABLE = auto()
    STOPPED = auto()
    UNKNOWN = auto()


class Moment(NamedTuple):
    try_index: int
    move_index: int
    judgement: Judgement


@dataclass(frozen=True)
class Review:
    tries: tuple[Game, ...]
    courses: tuple[tuple[Judgement | None, ...], ...]
    """For each try, a judgement of each move. None where the search was too long to tell."""
    moments: tuple[Moment, ...]
    story: Story
    reach: tuple[int, ...] = ()
    """For each try, how many of its positions could be won by a player who saw every card."""

    @property
    def turning_point(self) -> Moment | None:
        """The move that put the last try's win out of reach, be it a mistake or bad luck."""
        course, move = self.courses[-1], self.reach[-1] - 1
        judgement = course[move] if 0 <= move < len(course) else None
        return Moment(len(self.tries) - 1, move, judgement) if judgement else None


def review(tries: tuple[Game, ...]) -> Review:
    tries = tries[-TRIES:]
    steps, exact = _steps(tries), tries[0].variant.open_piles
    judged = _judge_exactly(tries[0].history[0], steps) if exact else Judge(steps).judge_all()
    courses = tuple(
        tuple(judged.get(step) for step in zip(game.history, game.moves, strict=False))
        for game in tries
    )
    first_times = {  # A move that several tries share counts once, in the earliest try.
        (game.history[index], game.moves[index]): Moment(number, index, judgement)
        for number, game in reversed([*enumerate(tries)])
        for index, judgement in enumerate(courses[number])
        if judgement
    }
    moments = [*first_times.values()]
    slips = _most(_MOMENTS, [m for m in moments if m.judgement.better], lambda m: -m.judgement.cost)
    tight = [m for m in moments if m.judgement.worse and m.try_index == len(tries) - 1]
    finds: list[Moment] = []
    for find in _most(len(tight), tight, lambda m: m.judgement.standing):
        neighbours = [m for m in slips + finds if m.try_index == find.try_index]
        if all(abs(m.move_index - find.move_index) >= _APART for m in neighbours):
            finds.append(find)
    del finds[min(_FINDS, _MOMENTS - len(slips)) :]
    story = _story(tries[-1], courses[-1], bool(slips))
    reach = map(_exact_reach, courses) if exact else map(_reach_in_hindsight, tries)
    return Review(tries, courses, tuple(sorted(slips + finds)), story, tuple(reach))


def is_a_mistake(move_in_tries: tuple[Step, tuple[Game, ...]]) -> bool:
    """Whether the review of these tries finds a clearly better move than the step's move.

    This is only for games with a talon.
    """
    step, tries = move_in_tries
    return bool(Judge(_steps(tries[-TRIES:])).judge(step).better)


def _steps(tries: tuple[Game, ...]) -> list[Step]:
    steps = (step for game in tries for step in zip(game.history, game.moves, strict=False))
    return [*dict.fromkeys(steps)]


def _exact_reach(course: tuple[Judgement | None, ...]) -> int:
    wins = [move + 1 + bool(j.chance) for move, j in enumerate(course) if j and j.standing]
    return max(wins, default=0)


def _reach_in_hindsight(game: Game) -> int:
    found = verdict(game)
    return len(game.history) if found.still_winnable else found.slip or 0


def _most(count: int, moments: list[Moment], key: Callable[[Moment], float]) -> list[Moment]:
    return sorted(sorted(moments), key=key)[:count]


def _judge_exactly(
    dealt: Position, steps: list[tuple[Position, Move]]
) -> dict[tuple[Position, Move], Judgement]:
    """Judge the moves of a game with open piles, as far as the budget allows.

    The last move is judged first: late positions are quick to search, and their results settle much
    of the search for earlier positions.
    """
    piles, judged = Piles(dealt, _BUDGET), {}
    with suppress(OutOfBudget):
        for position, made in sorted(steps, key=lambda step: -step[0].cleared):
            state = piles.state_of(position)
            wins = {
                piles.cards(state, move): piles.wins(piles.after(state, move))
                for move in piles.moves(state)
            }
            good = [move for move in wins if wins[move]]
            bad = [move for move in wins if not wins[move]]
            judged[position, made] = Judgement(
                standing=len(good) / len(wins),
                chance=wins[made],
                better=() if wins[made] else nearest(made, good),
                worse=nearest(made, bad) if wins[made] else (),
                other_chance=bool(good) and not wins[made],
            )
    return judged


def _story(game: Game, course: tuple[Judgement | None, ...], slipped: bool) -> Story:
    known, end = [each for each in course if each], game.position
    if slipped:
        return Story.RECOVERED if end.won else Story.SLIPPED
    if end.won:
        lucky = not game.variant.open_piles and min(j.chance for j in known) < _LONG_ODDS
        return Story.GOOD_LUCK if lucky else Story.WELL_PLAYED
    if not game.variant.open_piles:
        return Story.BAD_LUCK if end.stuck else Story.STOPPED
    if len(known) < len(course):
        return Story.UNKNOWN
    return Story.UNWINNABLE if end.stuck or (known and not known[0].standing) else Story.STOPPED
