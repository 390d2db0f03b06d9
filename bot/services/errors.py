"""Refusals that depend on what is stored."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.errors import Refusal
from bot.rules.variants import Variant
from bot.storage.games import SavedGame
from bot.storage.lanes import Lane


class Why(Enum):
    NO_GAME = auto()
    GAME_ERASED = auto()
    GAME_OVER = auto()
    GAME_STUCK = auto()
    NOTHING_TO_UNDO = auto()
    DEAL_HAS_NO_MOVE = auto()
    NO_WAY_BACK = auto()
    NOTHING_TO_REVIEW = auto()
    REVIEW_TOO_SOON = auto()
    BEST_MOVE_UNKNOWN = auto()
    DEAL_AND_WINNABLE = auto()
    NOT_IN_A_SERVER = auto()
    NOT_IN_THIS_SERVER = auto()
    NOT_AN_ADMIN = auto()
    NO_ATTEMPT = auto()
    WORLD_IS_NAMELESS = auto()
    ATTEMPT_OVER = auto()
    ATTEMPT_STUCK = auto()
    ATTEMPT_SPENT = auto()
    NO_SUCH_DAILY = auto()
    DAILY_STILL_OPEN = auto()
    NO_CLOSED_ATTEMPT = auto()
    DID_NOT_PLAY = auto()
    NO_RESULT = auto()
    NO_YESTERDAY = auto()
    RESULT_REMOVED = auto()
    NOTHING_TO_SHARE = auto()
    ALREADY_SHARED = auto()
    CANNOT_SHARE_HERE = auto()
    SHARE_IN_ITS_SERVER = auto()
    NOTHING_REMOVED = auto()
    NEEDS_A_CHANNEL = auto()
    TOO_MANY_ROLES = auto()
    BAD_DAY = auto()
    NAME_A_MEMBER = auto()
    NO_SUCH_NAME = auto()
    EXPORT_TOO_LARGE = auto()
    CANNOT_ATTACH = auto()
    THREAD_LOCKED = auto()
    THREAD_NOT_JOINED = auto()
    NO_REMINDERS = auto()
    REMINDER_NEEDS_A_ROLE = auto()
    ROLE_IS_UNSAFE = auto()
    ROLE_OUT_OF_REACH = auto()
    ROLE_UNCONFIRMED = auto()
    ROLE_NEEDS_2FA = auto()
    NOT_A_ROLE_MANAGER = auto()
    CONTEST_ALONE = auto()
    CONTEST_TOO_SOON = auto()
    CONTEST_JUST_POSTED = auto()
    CONTEST_CLOSED = auto()
    CONTEST_GONE = auto()
    PUZZLE_CONTEST_ALONE = auto()
    PUZZLE_CONTEST_CLOSED = auto()
    CONTEST_IS_YOURS = auto()
    CONTEST_ATTEMPT_OVER = auto()
    NO_PUZZLE = auto()
    PUZZLE_OVER = auto()
    PUZZLE_ERASED = auto()
    FIVE_PUZZLE_OVER = auto()
    NO_ASSISTS = auto()
    NO_SOLUTION = auto()
    NOT_DECIDED = auto()
    NO_LANE = auto()
    LANE_OVER = auto()
    LANE_REPLACED = auto()
    NOT_YOUR_LANE = auto()
    BAD_TIME = auto()
    TIME_IN_ANOTHER_ZONE = auto()
    PARTY_ALONE = auto()
    PARTY_BEGUN = auto()
    PARTY_FULL = auto()
    PARTY_TOO_SMALL = auto()
    PARTY_GONE = auto()
    NOT_SEATED = auto()
    NOT_THE_HOST = auto()
    PARTY_MOVED_ON = auto()
    ROLE_AND_NO_ROLE = auto()


@dataclass
class Refused(Refusal):
    why: Why


@dataclass
class BotNotAdded(Refused):
    invite: str
    """The link with which an admin adds the bot."""


@dataclass
class MayNotWrite(Refusal):
    """The player pressed a button that would post for them where they may not write."""

    command: str
    """The command with which they can try again in another channel."""


@dataclass
class TimedOut(Refusal):
    """A moderator has timed the bot out."""

    until: float


@dataclass
class NotYourGame(Refusal):
    variant: Variant


@dataclass
class GameReplaced(Refusal):
    variant: Variant


@dataclass
class GameInProgress(Refusal):
    saved: SavedGame


@dataclass
class LaneInProgress(Refusal):
    lane: Lane


@dataclass
class DailyClosed(Refusal):
    number: int
    of_the_world: bool = False


@dataclass
class UnknownZone(Refusal):
    candidates: list[str]


@dataclass
class UnknownName(Refusal):
    candidates: list[str]


@dataclass
class LockedOut(Refusal):
    seconds: float


class ConnectionFailure(Exception):
    """The bot cannot get on Discord, for a reason that its host can mend."""


class TokenRejected(ConnectionFailure):
    pass


class SearchFailure(Exception):
    """A search could not run, because its worker processes die or cannot start."""
