"""Puzzles, found ahead so that one appears at once. Each is given out once."""

from functools import partial

from bot.rules.grades import Grade, has_grade
from bot.rules.variants import OPEN_ELEVENS, Variant
from bot.services.searches import LONG, Searches

_AT_FIRST, _MOST = 1, 5


class Stock:
    """A grade's stock grows by one each time that it runs out."""

    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._deals: dict[Grade, list[int]] = {grade: [] for grade in Grade}
        self._wanted = dict.fromkeys(Grade, _AT_FIRST)

    async def take(self, variant: Variant, grade: Grade, asker: int | None = None) -> int:
        deals = self._deals[grade] if variant == OPEN_ELEVENS else []
        if len(deals) <= 1:
            self._wanted[grade] = min(_MOST, self._wanted[grade] + 1)
        if deals:
            return deals.pop()
        return await self._searches.deal(variant, partial(has_grade, grade), asker=asker)

    async def fill(self) -> None:
        for grade, deals in self._deals.items():
            while len(deals) < self._wanted[grade]:
                standard = partial(has_grade, grade)
                deals.append(await self._searches.deal(OPEN_ELEVENS, standard, queue=LONG))
