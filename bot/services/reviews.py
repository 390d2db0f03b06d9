"""A player's review of one of their own games."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.review import TRIES, Review, review
from bot.services.clock import Clock
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.play import Target, Turn, owned
from bot.services.searches import LONG, Searches
from bot.storage.transactions import Database


class Reviewed(NamedTuple):
    turn: Turn
    review: Review

    @property
    def first_try(self) -> int:
        """The number of the first try in the review."""
        saved = self.turn.saved
        return saved.try_number - saved.backing - len(self.review.tries) + 1


class Reviews:
    def __init__(self, database: Database, clock: Clock, searches: Searches) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches

    async def of(self, target: Target, *, again: bool = False) -> Reviewed:
        """A free game once it has ended, and an attempt once it can no longer be ranked.

        A review that is open can be asked for `again`, and then leaves out a try that is going on.
        """
        async with self._database.transaction() as tx:
            saved = await owned(tx, target)
            entry = await mode_of(saved.source).entry(tx, saved, self._clock())
        if entry and not entry.reviewable:
            raise Refused(Why.DAILY_STILL_OPEN)
        if not (entry or saved.outcome):
            if not (again and saved.earlier_tries):
                raise Refused(Why.REVIEW_TOO_SOON)
            saved = replace(saved, backing=True)
        if not (tries := saved.tries[-TRIES:])[-1].moves:
            raise Refused(Why.NOTHING_TO_REVIEW)
        found = await self._searches.study(saved.user_id, review, tries, LONG)
        return Reviewed(Turn(saved, entry=entry), found)
