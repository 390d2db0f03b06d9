"""A league is the players who share a daily: one server's members, or everyone in the world."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from bot.services.errors import DailyClosed
from bot.services.modes.scoring import revise
from bot.storage import attempts, challenges, members, standings, tallies
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.servers import WORLD
from bot.storage.tallies import Solvers
from bot.storage.transactions import Transaction


class Standing(NamedTuple):
    """How an attempt that has ended stands so far."""

    place: int
    players: int
    points: int | None = None
    streak: int = 0
    personal_best: Literal["first", "fastest"] | None = None
    """Whether this is the player's first win, or their fastest, at this game and grade."""
    spare: bool = False
    """The player holds a spare day, which keeps their streak alive over one missed daily."""


@dataclass(frozen=True)
class League(ABC):
    id: int
    moderated: ClassVar[bool]
    """Admins can remove its results. Only such a league shows names, podiums and champions."""

    @abstractmethod
    async def lock(self, tx: Transaction) -> None:
        """Call this before changing anything that the league's players share."""

    @abstractmethod
    async def enrol(self, tx: Transaction, challenge: Challenge, user_id: int, name: str) -> None:
        """Store the name under which a player has opened this daily."""

    async def begin(self, tx: Transaction, challenge: Challenge) -> None:  # noqa: B027
        """Note that one more player has begun this daily, so that its post counts them."""

    @abstractmethod
    async def record(self, tx: Transaction, before: Attempt, after: Attempt) -> None:
        """Store an attempt's new result, and update whatever follows from it."""

    @abstractmethod
    async def close(self, tx: Transaction, challenge: Challenge) -> None:
        """Settle a daily's podium and post. It is called just before the next daily opens."""

    @abstractmethod
    async def solvers(self, tx: Transaction, challenge: Challenge, place: int) -> Solvers:
        """How the league's players have done on the puzzle at that place."""

    @abstractmethod
    async def _place(self, tx: Transaction, attempt: Attempt) -> tuple[int, int]:
        """The attempt's place, and the number of players that it is placed among."""

    async def standing(self, tx: Transaction, attempt: Attempt, now: float) -> Standing:
        honours = await members.honours(tx, attempt.user_id, self.id, now)
        spare = await members.has_a_spare(tx, self.id, attempt.user_id)
        return Standing(
            *await self._place(tx, attempt), attempt.points, honours.streak, None, spare
        )

    def closed(self, number: int) -> DailyClosed:
        return DailyClosed(number, of_the_world=not self.moderated)


class ServerLeague(League):
    """One server's league. It has a post, totals and podiums, so results are recorded in turn."""

    moderated = True

    async def lock(self, tx: Transaction) -> None:
        await tx.lock(self.id)

    async def enrol(self, tx: Transaction, challenge: Challenge, user_id: int, name: str) -> None:
        await members.rename(tx, self.id, user_id, name)
        await members.set_name(tx, self.id, user_id, name)

    async def begin(self, tx: Transaction, challenge: Challenge) -> None:
        await challenges.set_stale(tx, challenge.id)

    async def record(self, tx: Transaction, before: Attempt, after: Attempt) -> None:
        await revise(tx, before, after)

    async def close(self, tx: Transaction, challenge: Challenge) -> None:
        await members.award_podiums(tx, challenge)
        await challenges.set_stale(tx, challenge.id)
        hardest = (await attempts.marks_at(tx, challenge.id)).hardest
        await challenges.set_hardest(tx, challenge.id, hardest)

    async def solvers(self, tx: Transaction, challenge: Challenge, place: int) -> Solvers:
        return (await attempts.marks_at(tx, challenge.id)).solvers(place)

    async def _place(self, tx: Transaction, attempt: Attempt) -> tuple[int, int]:
        table = await standings.of_day(tx, attempt.challenge, 0, attempt.user_id)
        return table.lines[0].place, table.players


class WorldLeague(League):
    """The world's league. It only counts results, so its players need no shared lock."""

    moderated = False

    async def lock(self, tx: Transaction) -> None:
        """No lock is needed: a player's counts are in rows that few other players share."""

    async def enrol(self, tx: Transaction, challenge: Challenge, user_id: int, name: str) -> None:
        await members.set_name(tx, self.id, user_id, "")

    async def record(self, tx: Transaction, before: Attempt, after: Attempt) -> None:
        await attempts.save(tx, after)
        counted = (tx, after.challenge.id, after.user_id)
        for place in range(len(before.marks), len(after.marks)):
            await tallies.count_ending(*counted, place, solved=after.marks[place] == "+")
        if not after.puzzles_left:
            await tallies.tally(*counted, after.result.cleared, 1)

    async def close(self, tx: Transaction, challenge: Challenge) -> None:
        """There is no podium to award and no post to update."""

    async def solvers(self, tx: Transaction, challenge: Challenge, place: int) -> Solvers:
        return await tallies.solvers(tx, challenge.id, place)

    async def _place(self, tx: Transaction, attempt: Attempt) -> tuple[int, int]:
        spread = await tallies.spread(tx, attempt.challenge)
        return place_in_world(spread, attempt.result.cleared), sum(spread)


def place_in_world(spread: list[int], solved: int) -> int:
    """A player's place in the world, by puzzles solved alone. Time plays no part.

    `spread[n]` is the number of players who solved n puzzles.
    """
    return sum(spread[solved + 1 :]) + 1


def league_by_id(league_id: int) -> League:
    return (WorldLeague if league_id == WORLD else ServerLeague)(league_id)
