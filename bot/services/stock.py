"""Puzzles, found ahead so that one appears at once. Each is given out once."""

from functools import partial

from bot.rules.grades import Grade, has_grade
from bot.rules.variants import OPEN_ELEVENS, Variant
from bot.services.searches import LONG, Searches

_EACH = 3


class Stock:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._deals: dict[Grade, list[int]] = {grade: [] for grade in Grade}

    async def take(self, variant: Variant, grade: Grade) -> int:
        if variant == OPEN_ELEVENS and self._deals[grade]:
            return self._deals[grade].pop()
        return await self._searches.deal(variant, partial(has_grade, grade))

    async def fill(self) -> None:
        """One more of the grade that has fewest."""
        grade, deals = min(self._deals.items(), key=lambda each: len(each[1]))
        if len(deals) < _EACH:
            deals.append(
                await self._searches.deal(OPEN_ELEVENS, partial(has_grade, grade), queue=LONG)
            )
