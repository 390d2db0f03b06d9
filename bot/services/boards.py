"""Which board a typed command means. A player can have several in play, and a party seat too.

No typed command changes one thing unasked, if the player could have meant another:

- A move asks if a board that was played later allows the same move, or takes moves from the same
  command. `/elevens pick` takes moves for every card game, so it also asks at a running party, and
  before it moves in a one-try puzzle.
- An undo or a hint asks if anything else was played later.
- A resign asks if anything else is in play.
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
    league_id: int = 0
    """The league of the place where the command was typed."""

    @property
    def within_reach(self) -> list[Board]:
        """The boards in `others` on which this command can make a move."""
        return [board for board in self.others if self._reaches(board)]

    @property
    def in_doubt(self) -> list[Board]:
        """The boards that the command may mean: usually just its own.

        The boards within reach that were played after its own come first. The command's own then
        follows only if it can still be played.
        """
        own = [self.own] if self.own else []
        later = [board for board in self._after(self.own) if self._reaches(board)]
        return [*later, *filter(_can_go_on, own)] if later else own

    @property
    def to_show(self) -> Board | None:
        return self.own if self.own in (boards := self.in_doubt) else next(iter(boards), None)

    @property
    def to_type_on(self) -> Board | None:
        """The board that is used for autocomplete, and to explain why typed cards are no move."""
        boards = self.in_doubt
        ours = [board for board in boards if describe(board).command == self.command]
        return next(iter(ours or [board for board in boards if not describe(board).one_try]), None)

    def for_a_move(self, is_a_move_on: Callable[[Board], object]) -> Meant:
        if not (fitting := [board for board in self.in_doubt if is_a_move_on(board)]):
            return Meant([self.to_type_on] if self.to_type_on else [])
        later = self._after(fitting[-1])
        boards = [*filter(is_a_move_on, later), fitting[-1]]
        ours = describe(boards[0]).command == self.command
        rivals = [
            board
            for board in later
            if not ours or self._reaches(board) or describe(board).command == self.command
        ]
        risky = describe(boards[0]).one_try and boards[0] is not self.to_type_on
        at_a_party = self.command == "elevens" and self.party and describe(self.party).going
        return Meant(boards, ask=bool(boards[1:] or rivals or risky or at_a_party))

    def for_an_assist(self) -> Meant:
        assisted = [board for board in self.in_doubt if describe(board).assisted]
        elsewhere = self.party or assisted != [self.own] or self._after(self.own)
        return Meant(assisted, ask=bool(elsewhere)) if assisted else Meant(self.in_doubt)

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

    def _after(self, board: Board | None) -> list[Board]:
        """The other boards that were played after this one, the latest first."""
        return [each for each in self.others if not board or _played_at(each) > _played_at(board)]

    def _reaches(self, board: Board) -> bool:
        about = describe(board)
        if self.command == "elevens":
            return about.command != "bowling"
        if about.command != self.command:
            return False
        if about.league_id is None or not about.counts:
            return True
        # A server's daily takes typed moves only in that server. The world's Five takes them
        # anywhere, since a button opens it anywhere. The exception is a server in which the player
        # has a ranked attempt going.
        own = self.own and describe(self.own)
        return not (
            league_by_id(about.league_id).moderated or (own and own.going and not own.closed)
        )


class Boards:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def of(self, user_id: int, command: Command, league_id: int = 0) -> InPlay:
        """What the player has in play. `league_id` is that of the place where they typed."""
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
        return InPlay(command, own, [board for board in current if board != own], party, league_id)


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
