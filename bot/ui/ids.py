"""Button ids, as typed values. Posted buttons never expire, so add kinds but never change one.

An id is its kind's action and then its fields, with colons between: `undo:12:3`.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

from bot.rules.cards import DECK, Card, read_cards
from bot.rules.grades import Grade
from bot.rules.variants import VARIANTS, Variant
from bot.services.daily.standings import Period
from bot.storage.games import Source

_KINDS: dict[str, type["ButtonId"]] = {}

# A field of any other type is written with `str`, and read by calling the type.
_WRITERS: dict[object, Callable[[Any], object]] = {
    bool: int,
    Card: {card: card.code for card in DECK}.__getitem__,
    Variant: lambda variant: variant.key,
}
_READERS: dict[object, Callable[[str], object]] = {
    bool: {"0": False, "1": True}.__getitem__,
    Card: lambda code: read_cards(code)[0],
    Variant: VARIANTS.__getitem__,
}


@dataclass(frozen=True)
class ButtonId:
    action: ClassVar[str]

    def __init_subclass__(cls, action: str = "") -> None:
        if action:
            cls.action, _KINDS[action] = action, cls

    def __str__(self) -> str:
        text = self.action
        for value in vars(self).values():
            write = _WRITERS.get(type(value))
            text = f"{text}:{write(value) if write else value}"
        return text


@cache
def _readers(action: str) -> list[Callable[[str], object]]:
    types: list[Any] = [field.type for field in fields(_KINDS[action])]
    return [_READERS.get(each, each) for each in types]


def read_id(text: str) -> ButtonId | None:
    """None for an id that this version cannot have written."""
    action, *parts = text.split(":")
    try:
        kind = _KINDS[action]
        return kind(*[read(part) for read, part in zip(_readers(action), parts, strict=True)])
    except (LookupError, ValueError):
        return None


# The board


@dataclass(frozen=True)
class OnCard(ButtonId):
    """A card's button. Its id has no revision, so it stays valid from move to move.

    Pressing it twice is harmless.
    """

    game: int
    card: Card


@dataclass(frozen=True)
class Control(ButtonId):
    """A button that carries the game's revision, so that a press on an old board is noticed."""

    game: int
    revision: int


@dataclass(frozen=True)
class Empty(ButtonId, action="empty"):
    """The button of an empty cell, which is always disabled."""

    cell: int


class Select(OnCard, action="select"): ...


class Deselect(OnCard, action="deselect"): ...


class Undo(Control, action="undo"): ...


class Hint(Control, action="hint"): ...


class Rules(Control, action="rules"): ...


class GiveUp(Control, action="giveup"): ...


class Resign(Control, action="resign"): ...


class KeepPlaying(Control, action="keep"): ...


class Restart(Control, action="restart"): ...


class GoBack(Control, action="back"): ...


class Finish(Control, action="finish"): ...


class Review(Control, action="review"): ...


@dataclass(frozen=True)
class MakeMove(Control, action="move"):
    """Makes a typed move in this game. Offered when it is unclear which game was meant."""

    cards: str


@dataclass(frozen=True)
class Take(Control, action="take"):
    """A card's button in a short puzzle. It makes a whole move, with that card first in `cards`."""

    cards: str


class Dismiss(ButtonId, action="dismiss"):
    """Answers a private question with no change."""


@dataclass(frozen=True)
class ReviewPage(ButtonId, action="review-page"):
    game: int
    page: int


@dataclass(frozen=True)
class AtPoint(ButtonId):
    game: int
    try_number: int
    moves: int


class TryFrom(AtPoint, action="try-from"): ...


@dataclass(frozen=True)
class AtStep(AtPoint):
    step: int = 0


class ShowSolution(AtStep, action="solution"): ...


class ShowWhy(AtStep, action="why"): ...


LAST_STEP = 99
"""A step that stands for the last one, since no line of moves is this long."""


class OpenLadder(ButtonId, action="ladder"): ...


# The free game


class NewGame(Control, action="new"): ...


class Replay(Control, action="replay"): ...


class Winnable(Control, action="winnable"): ...


class WithReserve(Control, action="reserve"): ...


@dataclass(frozen=True)
class Start(ButtonId, action="start"):
    """Confirms leaving `game` for a new game, which the other fields describe."""

    game: int
    variant: Variant
    source: Source
    deal: int
    """The deal's number, or 0 if the player did not choose one."""
    private: bool


@dataclass(frozen=True)
class StartGraded(Start, action="start-graded"):
    grade: Grade


@dataclass(frozen=True)
class MyGame(ButtonId, action="mine"):
    variant: Variant


# The daily


class PlayToday(ButtonId, action="daily"): ...


class StandingsToday(ButtonId, action="standings"): ...


@dataclass(frozen=True)
class ShowPeriod(ButtonId, action="period"):
    period: Period


class Share(Control, action="share"): ...


class ShowResult(Control, action="result"): ...


@dataclass(frozen=True)
class OfDay(ButtonId):
    """A button for one daily, named by its number in the server or in the world's league."""

    number: int


class PlayDay(OfDay, action="day-play"): ...


class DayStandings(OfDay, action="day-standings"): ...


class ReviewDay(OfDay, action="day-review"): ...


class ReplayDay(OfDay, action="day-replay"): ...


class PlayWorld(ButtonId, action="world"): ...


class WorldStandings(OfDay, action="world-standings"): ...


@dataclass(frozen=True)
class NextOfFive(ButtonId, action="five-next"):
    league: int
    number: int


@dataclass(frozen=True)
class LeagueStandings(ButtonId, action="league-standings"):
    """Shows a daily's standings from a private board.

    The id names the league, since the player can bring up that board in any server.
    """

    league: int
    number: int


@dataclass(frozen=True)
class ReplayPuzzle(ButtonId, action="five-replay"):
    challenge: int
    place: int


class PostHere(ButtonId, action="post-here"): ...


class PlayTheWeek(ButtonId, action="play-the-week"): ...


@dataclass(frozen=True)
class ChooseGame(ButtonId, action="daily-game"):
    game: str
    """A value of the set-up command's `game` option: `five`, `week` or a variant's key."""


class Remind(ButtonId, action="remind"): ...


class MakeRole(ButtonId, action="remind-make"): ...


@dataclass(frozen=True)
class VouchForRole(ButtonId, action="remind-vouch"):
    role: int


@dataclass(frozen=True)
class Unhide(ButtonId, action="unhide"):
    user: int
    days: str
    """A daily's number, or `all`."""


@dataclass(frozen=True)
class UndoRemoval(ButtonId, action="unhide-removal"):
    user: int
    removal: int


# Contests


class Challenge(Control, action="challenge"): ...


@dataclass(frozen=True)
class OfContest(ButtonId):
    contest: int


class EnterContest(OfContest, action="contest-play"): ...


class RefreshContest(OfContest, action="contest-refresh"): ...


class ContestStandings(OfContest, action="contest-standings"): ...


# Bowling


@dataclass(frozen=True)
class Bowl(ButtonId, action="bowl"):
    """A pin to select, or a ball to throw."""

    lane: int
    rack: int
    card: Card


@dataclass(frozen=True)
class ReleasePin(ButtonId, action="bowl-release"):
    lane: int
    card: Card


@dataclass(frozen=True)
class EndBall(ButtonId, action="bowl-end"):
    lane: int
    balls: int


@dataclass(frozen=True)
class BowlAgain(ButtonId, action="bowl-again"):
    lane: int


@dataclass(frozen=True)
class LeaveLane(ButtonId, action="bowl-leave"):
    """Confirms leaving a game of bowling for a new one. `deal` is 0 if none was chosen."""

    lane: int
    deal: int
    private: bool


@dataclass(frozen=True)
class BowlingChallenge(ButtonId, action="bowl-challenge"):
    lane: int


@dataclass(frozen=True)
class ResignLane(ButtonId, action="bowl-resign"):
    lane: int


@dataclass(frozen=True)
class GiveUpLane(ButtonId, action="bowl-giveup"):
    """Asks the player to confirm giving up."""

    lane: int


@dataclass(frozen=True)
class KeepBowling(ButtonId, action="bowl-keep"):
    lane: int


@dataclass(frozen=True)
class MakeThrow(ButtonId, action="bowl-throw"):
    """Makes a typed throw on this lane. Offered when it is unclear which lane was meant."""

    lane: int
    revision: int
    cards: str


class MyLane(ButtonId, action="bowl-mine"): ...


@dataclass(frozen=True)
class BowlingRules(ButtonId, action="bowl-rules"):
    typed: bool
    """Ignored. The field stays because posted buttons have it in their ids."""


# Help


class Help(ButtonId, action="help"): ...


class Games(ButtonId, action="games"): ...


class Learn(ButtonId, action="learn"): ...


@dataclass(frozen=True)
class LessonCard(ButtonId, action="lesson"):
    card: Card


@dataclass(frozen=True)
class Deal(ButtonId, action="deal"):
    variant: Variant


# Parties


@dataclass(frozen=True)
class PartySelect(ButtonId, action="party-select"):
    party: int
    card: Card


@dataclass(frozen=True)
class PartyControl(ButtonId):
    party: int
    revision: int


@dataclass(frozen=True)
class PartyGame(ButtonId, action="party-game"):
    party: int
    variant: Variant


class PartyJoin(PartyControl, action="party-join"): ...


class PartyLeave(PartyControl, action="party-leave"): ...


class PartyMayLeave(PartyControl, action="party-may-leave"):
    """Asks the player to confirm, since leaving in mid-game counts as a loss."""


class PartyStart(PartyControl, action="party-start"): ...


class PartyClear(PartyControl, action="party-clear"): ...


class PartyRematch(PartyControl, action="party-rematch"): ...


# A player's settings, data and statistics


@dataclass(frozen=True)
class Switch(ButtonId, action="set"):
    name: str
    on: bool


class Languages(ButtonId, action="languages"): ...


@dataclass(frozen=True)
class Speak(ButtonId, action="speak"):
    language: str
    """A locale code, or empty to follow the player's language in Discord."""


@dataclass(frozen=True)
class Forget(ButtonId, action="forget"):
    answer: str
    """`yes` or `no`."""


@dataclass(frozen=True)
class AllStats(ButtonId, action="stats"):
    user: int


@dataclass(frozen=True)
class GameStats(ButtonId, action="stats-of"):
    user: int
    variant: Variant


# The host


class Probe(ButtonId, action="probe"): ...
