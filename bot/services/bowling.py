"""Playing Bowling Solitaire. A player has one free lane, which is separate from their free game."""

from collections.abc import Callable
from dataclasses import replace
from secrets import choice
from statistics import fmean
from typing import NamedTuple

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.rack import MOST_PINS, Foul, IllegalThrow, Throw
from bot.rules.bowling.score import frames, is_over, score
from bot.rules.bowling.typed import read_throw
from bot.rules.cards import Card
from bot.rules.dealer import SHORT_DEALS
from bot.rules.spelling import Vocabulary
from bot.services.clock import Clock
from bot.services.contests.contests import Feat
from bot.services.errors import LaneInProgress, Refused, Why
from bot.services.modes.contest import improve, standing_in
from bot.services.modes.leagues import Standing
from bot.storage import lanes
from bot.storage.attempts import Result
from bot.storage.contests import Terms
from bot.storage.games import Source
from bot.storage.lanes import BOWLING, Lane
from bot.storage.transactions import Database, Transaction


class Bowled(NamedTuple):
    """All that a lane's screen needs."""

    lane: Lane
    foul: IllegalThrow | None = None
    thrown: Throw | None = None
    ended_a_ball: bool = False
    repeat: bool = False
    contest_id: int | None = None
    late: bool = False
    """The lane is part of a contest that closed before the game ended."""
    standing: Standing | None = None
    """The player's place in that contest, once their game has ended in time."""
    closed: bool = False


class Figures(NamedTuple):
    games: int = 0
    average: float = 0
    best: int = 0
    strikes: int = 0
    spares: int = 0


class Alley:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def start(
        self, user_id: int, deal: int | None, *, private: bool, leaving: int | None = None
    ) -> Bowled:
        """Deal a new game in place of the player's free lane.

        If the old game is under way, this raises LaneInProgress, unless `leaving` is that game's
        id, which means that the player has agreed to leave it.
        """
        game = Bowling.begin(deal or choice(SHORT_DEALS))
        async with self._database.transaction(user_id) as tx:
            now = self._clock()
            if old := await lanes.free_lane(tx, user_id):
                if old.begun and not old.ended_at and old.id != leaving:
                    raise LaneInProgress(old)
                if leaving and old.id > leaving and not old.revision:  # A double tap.
                    return Bowled(old, repeat=True)
                await lanes.save(tx, replace(old, free=False, ended_at=old.ended_at or now))
            source = Source.CHOSEN if deal else Source.RANDOM
            return Bowled(await lanes.add(tx, user_id, game, source, now, private=private))

    async def show(self, user_id: int, lane_id: int | None = None) -> Bowled:
        return await self._change(user_id, lane_id, Bowled)

    async def press(self, user_id: int, lane_id: int, rack: int, card: Card) -> Bowled:
        """Select a pin, or throw a ball.

        The same cards come up in later racks, so a button names its `rack`, and a press from an
        earlier rack does nothing.
        """

        def change(lane: Lane) -> Bowled:
            game, held = lane.game, lane.selection
            if lane.ended_at or rack != game.racks or card in held:
                return Bowled(lane, repeat=True)
            if card in game.rack.balls:
                throw = Throw(held, card)
                if foul := game.rack.foul(throw):
                    return Bowled(lane, IllegalThrow(foul, *throw))
                return self._moved(lane, game.after(throw), throw)
            if card not in game.rack.standing:
                return Bowled(lane, repeat=True)
            if len(held) == MOST_PINS:
                return Bowled(lane, IllegalThrow(Foul.TOO_MANY_PINS))
            return Bowled(replace(lane, selection=(*held, card)))

        return await self._change(user_id, lane_id, change)

    async def release(self, user_id: int, lane_id: int, card: Card) -> Bowled:
        def change(lane: Lane) -> Bowled:
            return Bowled(replace(lane, selection=tuple(c for c in lane.selection if c != card)))

        return await self._change(user_id, lane_id, change)

    async def end_ball(
        self, user_id: int, lane_id: int | None = None, balls: int | None = None
    ) -> Bowled:
        """End the current ball.

        A button passes how many `balls` had been rolled, so that a double tap ends only one.
        """

        def change(lane: Lane) -> Bowled:
            if balls not in (None, len(lane.game.rolls)):
                return Bowled(lane, repeat=True)
            return self._moved(_going(lane), lane.game.end_ball())

        return await self._change(user_id, lane_id, change)

    async def pick(
        self, user_id: int, text: str, vocabulary: Vocabulary, lane_id: int | None = None
    ) -> Bowled:
        def change(lane: Lane) -> Bowled:
            throw = read_throw(_going(lane).game.rack, text, vocabulary)
            return self._moved(lane, lane.game.after(throw), throw)

        return await self._change(user_id, lane_id, change)

    async def resign(self, user_id: int, lane_id: int | None = None) -> Bowled:
        def change(lane: Lane) -> Bowled:
            game = _going(lane).game  # The pins that the last ball has felled so far count too.
            ended = self._moved(lane, game.end_ball() if game.felled else game).lane
            return Bowled(replace(ended, ended_at=self._clock()))

        return await self._change(user_id, lane_id, change)

    async def look(self, user_id: int, lane_id: int) -> Lane:
        """Read one of the player's lanes, even if a newer game has replaced it."""
        async with self._database.transaction() as tx:
            return await _owned(tx, user_id, lane_id)

    async def figures(self, user_id: int) -> dict[Source, Figures]:
        """The player's statistics for games that were bowled to the end, outside contests.

        Random deals are counted apart from chosen ones, which the player may have known.
        """
        async with self._database.transaction() as tx:
            whole = [
                (source, rolls)
                for source, rolls in await lanes.ended(tx, user_id)
                if is_over(rolls) and source is not Source.CONTEST
            ]
        figures: dict[Source, Figures] = {}
        for kind in dict(whole):
            played = [rolls for source, rolls in whole if source is kind]
            scores = [*map(score, played)]
            marks = "".join(frame.marks for rolls in played for frame in frames(rolls))
            figures[kind] = Figures(
                len(played), fmean(scores), max(scores), marks.count("X"), marks.count("/")
            )
        return figures

    async def _change(
        self, user_id: int, lane_id: int | None, change: Callable[[Lane], Bowled]
    ) -> Bowled:
        async with self._database.transaction(user_id) as tx:
            before = await _owned(tx, user_id, lane_id)
            in_contest = before.source is Source.CONTEST
            if not (before.free or in_contest):
                raise Refused(Why.LANE_REPLACED)
            bowled, now = change(before), self._clock()
            if bowled.lane != before or before != await lanes.last_played(tx, user_id):
                await lanes.save(tx, bowled.lane, played_at=now)
            if in_contest:
                return await _in_contest(tx, before, bowled, now)
        return bowled

    def _moved(self, lane: Lane, game: Bowling, throw: Throw | None = None) -> Bowled:
        ended_at = self._clock() if game.is_over else None
        moved = replace(
            lane, game=game, selection=(), revision=lane.revision + 1, ended_at=ended_at
        )
        return Bowled(moved, thrown=throw, ended_a_ball=game.rolls != lane.game.rolls)


async def _in_contest(tx: Transaction, before: Lane, bowled: Bowled, now: float) -> Bowled:
    """Record an entrant's result. Its time runs to their last ball, as the challenger's does."""
    lane = bowled.lane
    moved = lane.revision != before.revision
    contest = await improve(tx, lane.id, _result(lane, now), now, latest=moved)
    late = not contest.is_open(lane.ended_at or now)
    ranked = lane.ended_at and not late
    standing = await standing_in(tx, contest.id, lane.user_id) if ranked else None
    closed = not contest.is_open(now)
    return bowled._replace(contest_id=contest.id, late=late, standing=standing, closed=closed)


def feat_on(lane: Lane) -> Feat:
    if not (lane.game.is_over and lane.ended_at) or lane.source is Source.CONTEST:
        raise Refused(Why.CONTEST_TOO_SOON)
    terms = Terms(BOWLING, None, lane.game.deal, lane.source)
    return Feat(lane.user_id, lane.id, terms, _result(lane, lane.ended_at))


def _result(lane: Lane, now: float) -> Result:
    return Result(score(lane.game.rolls), 0, max(0, int(now - lane.started_at)))


def _going(lane: Lane) -> Lane:
    if lane.ended_at:
        raise Refused(Why.LANE_OVER)
    return lane


async def _owned(tx: Transaction, user_id: int, lane_id: int | None) -> Lane:
    lane = await (lanes.by_id(tx, lane_id) if lane_id else lanes.free_lane(tx, user_id))
    if lane is None:
        raise Refused(Why.NO_LANE)
    if lane.user_id != user_id:
        raise Refused(Why.NOT_YOUR_LANE)
    return lane
