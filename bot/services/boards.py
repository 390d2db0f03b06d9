"""Which board a typed command means. A player can have several in play, and a party seat too.

Two rules keep a command that was meant for another board from costing anything:

- A typed move is made at once on a one-try puzzle only if it came through that puzzle's own
  command, and no other board of that command was played since. Otherwise the player is asked.
- A typed resign asks which board is meant whenever the player has anything else in play.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.services.clock import Clock
from bot.services.daily.formats import format_of
from bot.services.modes import mode_of
from bot.services.modes.contest import ContestEntry
from bot.services.modes.daily import Entry
from bot.services.modes.five import FiveEntry
from bot.services.modes.leagues import league_by_id
from bot.services.party import IDLE_MINUTES
from bot.services.play import Turn
from bot.storage import attempts, games, ladder, lanes, parties
from bot.storage.games import SavedGame
from bot.storage.lanes import Lane
from bot.storage.parties import Party
from bot.storage.transactions import Database, Transaction

Command = Literal["elevens", "ladder", "daily", "bowling"]
"""`/suitelevens` counts as `elevens`."""
Board = Turn | Lane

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
        ours = [board for board in boards if _command(board) == self.command]
        return next(iter(ours or [board for board in boards if not has_one_try(board)]), None)

    def for_a_move(self, is_a_move_on: Callable[[Board], object]) -> Meant:
        fitting = [board for board in self.in_doubt if is_a_move_on(board)]
        if not fitting:
            return Meant([self.to_type_on] if self.to_type_on else [])
        risky = has_one_try(fitting[0]) and fitting[0] is not self.to_type_on
        return Meant(fitting, ask=risky or len(fitting) > 1)

    def for_an_assist(self) -> Meant:
        boards = self.in_doubt
        assisted: list[Board] = [b for b in boards if isinstance(b, Turn) and b.mode.assisted]
        elsewhere = self.party is not None or boards != [self.own]
        return Meant(assisted, ask=elsewhere) if assisted else Meant(boards)

    def for_resigning(self) -> Meant:
        """The boards that a typed resign may mean.

        The command's own board comes last, so that it is never the first button.
        """
        others = [board for board in self.others if _is_going(board)]
        if not (others or self.party):
            return Meant(self.in_doubt[-1:])
        return Meant([*others, *([self.own] if self.own and _is_going(self.own) else [])], ask=True)

    def _reaches(self, board: Board) -> bool:
        if self.command == "elevens":
            return isinstance(board, Turn)
        if _command(board) != self.command:
            return False
        if not (isinstance(board, Turn) and isinstance(board.entry, Entry | FiveEntry)):
            return True
        # A server's daily takes typed moves only in that server. The world's Five takes them
        # anywhere, since a button opens it anywhere, unless the player has a ranked attempt going
        # here.
        own_is_ranked = self.own is not None and _is_going(self.own) and not _has_closed(self.own)
        return not (league_by_id(board.entry.league_id).moderated or own_is_ranked)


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
            for saved in await games.in_play(tx, user_id, _MOST):
                boards.append(await _turn(tx, saved, now))
            if command != "elevens" and (free := await games.free_game(tx, user_id)):
                boards += filter(_can_go_on, [Turn(free)])
            party = await parties.seating(tx, user_id, now - IDLE_MINUTES * 60)
        boards.sort(key=_played_at, reverse=True)
        # An unfinished attempt at a closed daily or contest counts only if it was played last.
        latest = max(filter(None, [*boards, own]), key=_played_at, default=None)
        current = [board for board in boards if board is latest or not _has_closed(board)]
        return InPlay(command, own, [board for board in current if board != own], party)


def has_one_try(board: Board) -> bool:
    """Whether a wrong move, or giving up, counts against the player for good."""
    return isinstance(board, Turn) and board.mode.short and board.mode.counts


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


def _command(board: Board) -> str | None:
    return board.mode.command if isinstance(board, Turn) else "bowling"


def _played_at(board: Board) -> tuple[float, bool, int]:
    """A sort key for how recently a board was played.

    On equal times, any other board counts as later than a free one, and then the newer as later.
    """
    stored = board.saved if isinstance(board, Turn) else board
    return stored.played_at, not stored.free, stored.id


def _is_going(board: Board) -> bool:
    return not (board.saved if isinstance(board, Turn) else board).ended_at


def _can_go_on(board: Board) -> bool:
    revivable = isinstance(board, Turn) and board.saved.outcome == "stuck" and board.mode.assisted
    return revivable or _is_going(board)


def _has_closed(board: Board) -> bool:
    entry = board.entry if isinstance(board, Turn) else None
    return isinstance(entry, Entry | FiveEntry | ContestEntry) and entry.closed
