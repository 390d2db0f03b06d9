"""Which game a server plays on which day."""

from datetime import date
from functools import partial
from typing import NamedTuple

from bot.rules.dealer import Standard, fair, winnable
from bot.rules.grades import Grade, has_grade
from bot.rules.variants import FOURTEEN_OUT, OPEN_ELEVENS, SUIT_ELEVENS, Variant
from bot.services.modes.scoring import WORTH as WORTH
from bot.storage.servers import Server


class Plan(NamedTuple):
    variant: Variant
    grade: Grade | None = None
    five: bool = False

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
"""From Monday."""


def plan_for(server: Server, day: date) -> Plan:
    if server.five:
        return Plan(OPEN_ELEVENS, five=True)
    return WEEK[day.weekday()] if server.weekly else Plan(server.variant)
