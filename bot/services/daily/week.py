"""Which game a server plays on which day."""

from datetime import date
from functools import partial
from typing import NamedTuple, Self

from bot.rules.dealer import Standard, fair, winnable
from bot.rules.grades import Grade, has_grade
from bot.rules.variants import FOURTEEN_OUT, OPEN_ELEVENS, SUIT_ELEVENS, Variant
from bot.services.modes.scoring import WORTH as WORTH
from bot.storage.servers import THE_FIVE, THE_WEEK, Server
from bot.storage.sets import FIRST_RUNGS


class _Plan(NamedTuple):
    variant: Variant
    grade: Grade | None = None
    five: bool = False
    rungs: tuple[int, ...] = ()
    """The rung of each puzzle, if the day has a set of puzzles and not a whole deal."""


class Plan(_Plan):
    """What one day's daily is. `five=True` alone means the Five, with `FIRST_RUNGS`."""

    def __new__(
        cls,
        variant: Variant,
        grade: Grade | None = None,
        five: bool = False,
        rungs: tuple[int, ...] = (),
    ) -> Self:
        rungs = rungs or (FIRST_RUNGS if five else ())
        return super().__new__(cls, variant, grade, bool(rungs), rungs)

    @property
    def standard(self) -> Standard:
        if self.grade:
            return partial(has_grade, self.grade)
        return fair if self.variant.suits_matter else winnable


WEEK = (
    Plan(SUIT_ELEVENS),
    Plan(OPEN_ELEVENS, Grade.EASY),
    Plan(OPEN_ELEVENS, Grade.MEDIUM),
    Plan(FOURTEEN_OUT, Grade.MEDIUM),
    Plan(OPEN_ELEVENS, Grade.HARD),
    Plan(SUIT_ELEVENS),
    Plan(OPEN_ELEVENS, Grade.EXPERT),
)
"""The plan for each day of the weekly rotation, from Monday to Sunday."""

RISING_RUNGS = (
    (1, 1, 2, 2, 3),
    (1, 2, 2, 3, 4),
    (1, 2, 3, 4, 5),
    (1, 2, 3, 5, 6),
    (1, 2, 4, 5, 7),
    (1, 2, 4, 6, 8),
    (2, 4, 6, 8, 10),
)
"""The rungs of the Five, from Monday to Sunday."""

_WEEKS = {
    THE_WEEK: WEEK,
    THE_FIVE: tuple(Plan(OPEN_ELEVENS, rungs=rungs) for rungs in RISING_RUNGS),
}


def plan_for(server: Server, day: date) -> Plan:
    week = _WEEKS.get(server.game)
    return week[day.weekday()] if week else Plan(server.variant)
