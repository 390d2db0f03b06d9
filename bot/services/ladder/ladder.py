"""Opening a player's ladder puzzle, and the ladder's standings. Moves go through `Play`."""

from bot.rules.game import Game
from bot.services.clock import Clock
from bot.services.modes.ladder import LISTED_DAYS, LOWEST, lesson_of, rung_at
from bot.services.play import Target, Turn, owned
from bot.services.searches import Searches
from bot.services.stock import PuzzleStock
from bot.storage import games, ladder, members
from bot.storage.games import Source
from bot.storage.ladder import Climb
from bot.storage.standings import Table
from bot.storage.transactions import Database, Transaction

_TOP = 10


class Ladder:
    def __init__(self, database: Database, clock: Clock, searches: Searches) -> None:
        self._database = database
        self._clock = clock
        self.stock = PuzzleStock(searches)

    async def open(self, user_id: int, name: str, server_id: int | None) -> Turn:
        """Open the player's unfinished rated puzzle, or else a new one.

        Any unrated retry of an earlier puzzle is deleted.
        """
        found: dict[int, Game] = {}
        while True:  # The rating may change while a puzzle is sought.
            async with self._database.transaction(user_id) as tx:
                climb, now = await ladder.latest(tx, user_id), self._clock()
                rung = rung_at(climb.new_rating if climb else LOWEST)
                if (climb is None or climb.change is not None) and rung in found:
                    climb = await _add(tx, user_id, found[rung], climb, now)
                if climb and climb.change is None:
                    await games.drop_from(tx, user_id, Source.RETRY)
                    await games.set_played(tx, climb.game_id, now)
                    if server_id:
                        await tx.lock(server_id)
                        await members.rename(tx, server_id, user_id, name)
                        await ladder.visit(tx, server_id, name, climb, now)
                    return Turn(await owned(tx, Target(user_id, climb.game_id)), entry=climb)
            found[rung] = await self.stock.take(rung)

    async def standings(self, server_id: int, asker: int) -> Table:
        since = self._clock() - LISTED_DAYS * 24 * 3600
        async with self._database.transaction() as tx:
            return await ladder.standings(tx, server_id, since, _TOP, asker)


async def _add(
    tx: Transaction, user_id: int, puzzle: Game, last: Climb | None, now: float
) -> Climb:
    number, rating = (last.number + 1, last.new_rating) if last else (1, LOWEST)
    rung = rung_at(rating)
    lesson = lesson_of(puzzle.start, rung, first=last is None)
    if lesson and await ladder.has_had(tx, user_id, lesson):
        lesson = None
    saved = await games.add(tx, user_id, puzzle, 0, Source.LADDER, now, private=True, rung=rung)
    await ladder.add(tx, climb := Climb(saved.id, user_id, number, rating, None, lesson))
    return climb
