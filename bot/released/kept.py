"""Released functions and classes that the bot no longer uses, built on the code that it does."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar, TypeVarTuple

from bot.env_file import save_token
from bot.rules.game import Game
from bot.rules.solver import Verdict
from bot.rules.variants import Variant
from bot.services.bowling import Bowled, feat_on
from bot.services.contests.contests import Feat
from bot.services.daily.formats import PUZZLE_SET, WHOLE_DEAL, format_of
from bot.services.descriptions import Board, describe
from bot.services.modes import DAILY, REVIVABLE
from bot.services.modes.daily import Entry
from bot.services.play import Turn
from bot.services.practice import try_from
from bot.services.runs import replay_at
from bot.services.services import Services
from bot.storage import attempts, challenges, games, runs, sets, transactions
from bot.storage.attempts import Attempt
from bot.storage.engines.sqlite import Sqlite, SqliteTransaction
from bot.storage.games import SavedGame
from bot.storage.lanes import Lane
from bot.ui.board import screens
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.choosing import which_board
from bot.ui.board.rulebook import LESSONS, pairing
from bot.ui.bowling.buttons import AlleyButtons
from bot.ui.bowling.screens import lane_screen
from bot.ui.daily.formats import WORDINGS
from bot.ui.desk import Buttons
from bot.ui.edits import Edits
from bot.ui.ids import BowlingChallenge, ButtonId
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Screen

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Compose = Callable[[], Awaitable[Screen]]
Database, Transaction = Sqlite, SqliteTransaction
FIVE_RUNGS = sets.FIRST_RUNGS


def place_in_five(saved: SavedGame) -> int:
    """A puzzle's place, but only in a Five with `FIVE_RUNGS`. `FiveEntry.place` works for any."""
    return FIVE_RUNGS.index(saved.rung)


def puzzles_in(row: transactions.Row) -> tuple[str, ...]:
    return sets.read_starts(row["puzzles"])


async def game_ids(tx: transactions.Transaction, attempt: Attempt) -> tuple[int, ...]:
    return await format_of(attempt.challenge).game_ids(tx, attempt)


async def following(tx: transactions.Transaction, user_id: int, first_id: int) -> list[int]:
    run = await runs.of_game(tx, first_id)
    return [*run.game_ids[1:]] if run and run.user_id == user_id else []


async def last_played_of(tx: transactions.Transaction, game_ids: list[int]) -> int:
    found = [saved for game_id in game_ids if (saved := await games.by_id(tx, game_id))]
    return max(found, key=lambda saved: saved.played_at).id


async def last_played(tx: transactions.Transaction, user_id: int) -> SavedGame | None:
    return next(iter(await games.playable(tx, user_id, REVIVABLE, 1)), None)


async def in_play(tx: transactions.Transaction, user_id: int, most: int) -> list[SavedGame]:
    playable = await games.playable(tx, user_id, REVIVABLE, most + 1)
    return [saved for saved in playable if not saved.free][:most]


def has_one_try(board: Board) -> bool:
    return describe(board).one_try


def which_lane(answers: Mapping[Lane, ButtonId]) -> Screen:
    return which_board([*answers.items()])


async def set_aside(
    tx: transactions.Transaction,
    user_id: int,
    game: Game,
    now: float,
    rung: int | None,
    five: int | None,
) -> Turn:
    if five and (challenge := await challenges.by_id(tx, five)):
        return await replay_at(tx, challenge, challenge.rungs.index(rung), user_id, now)
    return await try_from(tx, user_id, game, now, rung)


def what_to_look_for(*, courts: bool) -> str:
    return tr(LESSONS["courts" if courts else "knots"])


def ranking_rule(*, five: bool = False) -> str:
    return tr(WORDINGS[PUZZLE_SET if five else WHOLE_DEAL].ranking_rule)


def points_rule(*, five: bool = False) -> str:
    return tr(WORDINGS[PUZZLE_SET if five else WHOLE_DEAL].points_rule)


async def think(asker: int, search: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.to_thread(lambda: search(*arguments))


@contextmanager
def saving_token(token: str) -> Iterator[None]:
    yield
    save_token(token)


def button_id(action: str, *arguments: object) -> str:
    return ":".join([action, *map(str, arguments)])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class PairWords(NamedTuple):
    caption: str
    rule: str


def pair_words(variant: Variant) -> PairWords:
    caption, request = pairing(variant)
    return PairWords(caption, request.removeprefix("Pick two cards ").removesuffix("."))


def board_screen(turn: Turn, verdict: Verdict | None, entry: Entry | None) -> Screen:
    return screens.board_screen(turn._replace(verdict=verdict, entry=entry))


def give_up_screen(saved: SavedGame, entry: Entry | None) -> Screen:
    return screens.give_up_screen(Turn(saved, entry=entry))


def ready(screen: Screen) -> Compose:
    return lambda: asyncio.sleep(0, screen)


class Lanes:
    def __init__(self) -> None:
        self._edits = Edits()

    async def show(self, reply: Reply, compose: Compose, *, repeat: bool = False) -> None:
        await self._edits.show(reply, await compose(), repeat=repeat)


class Playing(BoardButtons):
    """`BoardButtons` for callers whose `Turn` has no entry or verdict. It looks those up itself."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._daily = services.daily

    async def screen(self, turn: Turn, *, asking: bool = False) -> Screen:
        turn = await self._whole(turn)
        asking = asking and not turn.saved.outcome
        return screens.give_up_screen(turn) if asking else screens.board_screen(turn)

    async def redraw(self, reply: Reply, turn: Turn, *, asking: bool = False) -> None:
        await super().redraw(reply, await self._whole(turn), asking=asking)

    async def _whole(self, turn: Turn) -> Turn:
        if turn.mode is DAILY:
            return turn._replace(entry=await self._daily.entry(turn.saved))
        return turn._replace(verdict=await self.play.verdict(turn.saved))


class LaneButtons(AlleyButtons):
    """`AlleyButtons` plus the handling of contests, which the bot leaves to `ContestButtons`."""

    def __init__(
        self,
        services: Services,
        challenge: Callable[[Reply, Feat], Awaitable[None]],
        contest_changed: Callable[[int], Awaitable[None]],
    ) -> None:
        async def ended(bowled: Bowled) -> None:
            if bowled.contest_id:
                await contest_changed(bowled.contest_id)

        super().__init__(services)
        self._challenge = challenge
        self.after_an_ending.append(ended)

    @property
    def buttons(self) -> Buttons:
        async def challenge(reply: Reply, pressed: BowlingChallenge) -> None:
            lane = await self._alley.look(reply.user_id, pressed.lane)
            await self._challenge(reply, feat_on(lane))

        return super().buttons | {BowlingChallenge: challenge}

    async def private_lane(self, user_id: int, lane_id: int) -> Screen:
        return lane_screen(await self._alley.show(user_id, lane_id))


async def solvers(tx: transactions.Transaction, challenge: challenges.Challenge) -> list[int]:
    """How many players solved each puzzle of a Five."""
    marks = await attempts.marks_at(tx, challenge.id)
    return [marks.solvers(place).solved for place in range(len(challenge.puzzles))]
