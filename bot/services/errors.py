"""Refusals that depend on what is stored."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.errors import Refusal
from bot.rules.variants import Variant
from bot.storage.games import SavedGame


class Why(Enum):
    NO_GAME = auto()
    GAME_ERASED = auto()
    GAME_OVER = auto()
    GAME_STUCK = auto()
    NOTHING_TO_UNDO = auto()
    DEAL_AND_WINNABLE = auto()


@dataclass
class Refused(Refusal):
    why: Why


@dataclass
class NotYourGame(Refusal):
    variant: Variant


@dataclass
class GameReplaced(Refusal):
    variant: Variant


@dataclass
class GameInProgress(Refusal):
    saved: SavedGame
