"""Which board a typed command means. A player can have several in play, and a party seat too.

Two rules keep a command that was meant for another board from costing anything:

- A typed move is made at once on a one-try puzzle only if it came through that puzzle's own
  command, and no other board of that command was played since. Otherwise the player is asked.
- A typed resign asks which board is meant whenever the player has anything else in play.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.services.clock import Clock
from bot.services.daily.formats import format_of
from bot.services.descriptions import Board as Board
from bot.services.descriptions import Command as Command
from bot.services.descriptions import describe
from bot.services.modes import REVIVABLE, mode_of
from bot.services.modes.leagues import league_by_id
from bot.services.party import IDLE_MINUTES
from bot.services.play import Turn
from bot.storage import attempts, games, ladder, lanes, parties
from bot.storage.games import SavedGame
from bot.storage.parties import Party
from bot.storage.transactions import Database, Transaction

_MOST = 8
"""Only this many of a player's latest games, and as many bowling lanes, are considered."""


class Meant(NamedTuple):
    boards: list[Board]
    """The boards that the command may mean. Empty if it has no board to act on."""
    ask: bool = False
    """Whether to ask the player which board they mean. If not, the command acts at once."""


class InPlay(NamedTuple):
    """Everything that one player has in play, from the point of view of one command."""

    command: Command
    own: Board | None
    """The command's own board, even if it has ended: the free game, the rated puzzle, the attempt
    at this league's daily, or the free lane."""
    others: list[Board]
    """The player's other boards that are in play, the latest first."""
    party: Party | None

    @property
    def within_reach(self) -> list[Board]:
        """The boards in `others` on which this command can make a move."""
        return [board for board in self.others if self._reaches(board)]

    @property
    def in_doubt(self) -> list[Board]:
        """The boards that the command may mean: usually just its own.

        If the latest board within reach was played after the command's own, that board comes first.
        The command's own then follows only if it can still be played.
        """
        own = [self.own] if self.own else []
        for last in self.within_reach[:1]:
            if not self.own or _played_at(last) > _played_at(self.own):
                return [last, *filter(_can_go_on, own)]
        return own

    @property
    def to_show(self) -> Board | None:
        return next(reversed(self.in_doubt), None)

    @property
    def to_type_on(self) -> Board | None:
        """The board that is used for autocomplete, and to explain why typed cards are no move."""
        boards = self.in_doubt
        ours = [board for board in boards if describe(board).command == self.command]
        return next(iter(ours or [board for board in boards if not describe(board).one_try]), None)

    def for_a_move(self, is_a_move_on: Callable[[Board], object]) -> Meant:
        fitting = [board for board in self.in_doubt if is_a_move_on(board)]
        if not fitting:
            return Meant([self.to_type_on] if self.to_type_on else [])
        risky = describe(fitting[0]).one_try and fitting[0] is not self.to_type_on
        return Meant(fitting, ask=risky or len(fitting) > 1)

    def for_an_assist(self) -> Meant:
        boards = self.in_doubt
        assisted = [board for board in boards if describe(board).assisted]
        elsewhere = self.party is not None or boards != [self.own]
        return Meant(assisted, ask=elsewhere) if assisted else Meant(boards)

    def for_resigning(self) -> Meant:
        """The boards that a typed resign may mean.

        The command's own board comes last, so that it is never the first button.
        """
        others = [board for board in self.others if describe(board).going]
        if not (others or self.party):
            return Meant(self.in_doubt[-1:])
        return Meant(
            [*others, *([self.own] if self.own and describe(self.own).going else [])], ask=True
        )

    def _reaches(self, board: Board) -> bool:
        about = describe(board)
        if self.command == "elevens":
            return about.command != "bowling"
        if about.command != self.command:
            return False
        if about.league_id is None or not about.counts:
            return True
        # A server's daily takes typed moves only in that server. The world's Five takes them
        # anywhere, since a button opens it anywhere, unless the player has a ranked attempt going
        # here.
        own = self.own and describe(self.own)
        return not (
            league_by_id(about.league_id).moderated or (own and own.going and not own.closed)
        )


class Boards:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def of(self, user_id: int, command: Command, league_id: int = 0) -> InPlay:
        """What the player has in play. Only `daily` needs the league in which it was typed."""
        async with self._database.transaction(user_id) as tx:
            now = self._clock()
            own = await _own(tx, user_id, command, league_id, now)
            boards: list[Board] = [*await lanes.in_play(tx, user_id, _MOST)]
            for saved in await games.playable(tx, user_id, REVIVABLE, _MOST):
                boards += filter(_can_go_on, [await _turn(tx, saved, now)])
            party = await parties.seating(tx, user_id, now - IDLE_MINUTES * 60)
        boards.sort(key=_played_at, reverse=True)
        # An unfinished attempt at a closed daily or contest counts only if it was played last.
        latest = max(filter(None, [*boards, own]), key=_played_at, default=None)
        current = [board for board in boards if board is latest or not describe(board).closed]
        return InPlay(command, own, [board for board in current if board != own], party)


async def _turn(tx: Transaction, saved: SavedGame, now: float) -> Turn:
    return Turn(saved, entry=await mode_of(saved.source).entry(tx, saved, now))


async def _own(
    tx: Transaction, user_id: int, command: Command, league_id: int, now: float
) -> Board | None:
    saved = None
    if command == "bowling":
        return await lanes.free_lane(tx, user_id)
    if command == "elevens":
        saved = await games.free_game(tx, user_id)
    elif command == "ladder" and (climb := await ladder.latest(tx, user_id)):
        saved = await games.by_id(tx, climb.game_id)
    elif command == "daily" and (attempt := await attempts.latest(tx, league_id, user_id)):
        opened = await format_of(attempt.challenge).game_ids(tx, attempt) if attempt.sent else ()
        # The last puzzle that was opened may never have been sent to the player.
        for game_id in reversed(opened):
            if (saved := await games.by_id(tx, game_id)) and saved.played_at:
                break
    return await _turn(tx, saved, now) if saved else None


def _played_at(board: Board) -> tuple[float, bool, int]:
    return describe(board).recency


def _can_go_on(board: Board) -> bool:
    return (about := describe(board)).going or about.revivable
