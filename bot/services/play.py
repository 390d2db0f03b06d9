"""Playing a saved game. Presses and typed moves both come through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple, TypeVar

from bot.rules.cards import Card, Cards
from bot.rules.dealer import SHORTEST_GAME
from bot.rules.errors import IllegalMove
from bot.rules.game import Game
from bot.rules.lines import is_decided
from bot.rules.position import Move, legal_moves
from bot.rules.review import is_a_mistake
from bot.rules.selection import only_pair, press
from bot.rules.solver import Verdict, solve, verdict
from bot.rules.spelling import ENGLISH_ONLY, Vocabulary
from bot.rules.typed import read_move
from bot.services.clock import Clock
from bot.services.errors import GameReplaced, NotYourGame, Refused, Why
from bot.services.modes import REVIVABLE, AnyEntry, Mode, mode_of
from bot.services.modes.contest import ContestEntry
from bot.services.modes.five import FiveEntry
from bot.services.modes.scoring import result_of
from bot.services.searches import Searches
from bot.storage import games, preferences
from bot.storage.games import Outcome, SavedGame
from bot.storage.preferences import Tip
from bot.storage.transactions import Database, Transaction

E = TypeVar("E")

KEPT_TRIES = 12
_DOUBLE_TAP_SECONDS = 0.7
_JUST_NOW_SECONDS = 5


class Target(NamedTuple):
    """Who acts, and on which game: the one that a button names, or else their free game."""

    user_id: int
    game_id: int | None = None
    revision: int | None = None
    """The revision on the pressed button, if any. The press does nothing once the game moves on."""

    def lags(self, saved: SavedGame) -> bool:
        return self.revision not in (None, saved.revision)


class Turn(NamedTuple):
    """The result of an action on a game, with all that is needed to draw its board."""

    saved: SavedGame
    mistake: IllegalMove | None = None
    repeat: bool = False
    """The press changed nothing, since it repeats an earlier press or came too late."""
    taken_back: Move = ()
    entry: AnyEntry | None = None
    verdict: Verdict | None = None
    rewound: bool = False
    """The game went back to an earlier point. After `go_back`, `taken_back` is the losing move."""
    behind: bool = False
    """The pressed button was on an outdated board, and did nothing."""
    tip: Tip | None = None
    just_ended: bool = False
    """The game ended a moment ago, so a second tap may still be on its way."""

    @property
    def mode(self) -> Mode:
        return mode_of(self.saved.source)

    def entry_as(self, kind: type[E]) -> E:
        """`entry` as the given type, for code that knows which mode the game is in."""
        assert isinstance(self.entry, kind)
        return self.entry

    def summed_up(self) -> "Turn":
        """Make the last puzzle of a finished Five show the result of all five.

        Any other turn is returned unchanged.
        """
        if isinstance(self.entry, FiveEntry) and self.entry.standing:
            return self._replace(entry=self.entry._replace(summing_up=True))
        return self


class Play:
    def __init__(self, database: Database, clock: Clock, searches: Searches | None = None) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()

    async def show(self, target: Target) -> Turn:
        return await self._change(target._replace(revision=None), Turn)

    async def sum_up(self, target: Target) -> Turn:
        return (await self.show(target)).summed_up()

    async def look(self, target: Target, *, even_if_replaced: bool = False) -> SavedGame:
        async with self._database.transaction(target.user_id) as tx:
            return await (owned if even_if_replaced else _playable)(tx, target)

    async def glance(self, game_id: int) -> SavedGame:
        """Load a game without checking who owns it, so that anyone can read its rules."""
        async with self._database.transaction() as tx:
            if saved := await games.by_id(tx, game_id):
                return saved
        raise Refused(Why.GAME_ERASED)

    async def select(self, target: Target, card: Card) -> Turn:
        def change(saved: SavedGame) -> Turn:
            if saved.outcome:
                return Turn(saved)
            if self._is_stray(saved):
                return Turn(saved, repeat=True)
            allowed = mode_of(saved.source).one_press or saved.used_one_press
            one_press = allowed and saved.preferences.one_press
            if one_press and not saved.selection and (move := only_pair(saved.game.position, card)):
                return Turn(
                    self._moved(replace(saved, used_one_press=True), saved.game.after(move))
                )
            selection, move, mistake = press(saved.game.position, saved.selection, card)
            if move:
                return Turn(self._tapped(saved, move))
            return Turn(replace(saved, selection=selection), mistake, card in saved.selection)

        return await self._change(target, change)

    async def take(self, target: Target, cards: Cards) -> Turn:
        """Make a whole move with one press."""

        def change(saved: SavedGame) -> Turn:
            position = saved.game.position
            if saved.outcome or (move := tuple(sorted(cards))) not in legal_moves(position):
                return Turn(saved, repeat=True, behind=True)
            if self._is_stray(saved):
                return Turn(saved, repeat=True)
            return Turn(self._tapped(saved, move))

        return await self._change(target, change)

    async def guard(self, turn: Turn) -> None:
        """Ignore this puzzle's cards for a moment, since they appear where a finger just tapped."""
        if turn.mode.short and not turn.saved.outcome:
            async with self._database.transaction(turn.saved.user_id) as tx:
                await games.note_tap(tx, turn.saved.id, self._clock())

    async def deselect(self, target: Target, card: Card) -> Turn:
        def change(saved: SavedGame) -> Turn:
            return Turn(replace(saved, selection=tuple(c for c in saved.selection if c != card)))

        return await self._change(target, change)

    async def pick(self, target: Target, text: str, vocabulary: Vocabulary = ENGLISH_ONLY) -> Turn:
        def change(saved: SavedGame) -> Turn:
            _require_unfinished(saved)
            move = read_move(saved.game.position, text, vocabulary)
            return Turn(self._moved(saved, saved.game.after(move)))

        return await self._change(target, change)

    async def undo(self, target: Target) -> Turn:
        def change(saved: SavedGame) -> Turn:
            back = self._back_to(saved, len(saved.game.moves) - 1)
            return Turn(back, taken_back=saved.game.moves[-1])

        return await self._change(target, change)

    async def restart(self, target: Target) -> Turn:
        """Take back every move. The game's clock keeps running."""
        return await self._change(target, lambda saved: Turn(self._back_to(saved, 0), rewound=True))

    async def go_back(self, target: Target) -> Turn:
        """Take back moves, to the last position from which the game could be won."""
        asked = await self.show(target)
        if target.lags(asked.saved):
            return asked._replace(repeat=True, behind=True)
        if not (asked.verdict and (slip := asked.verdict.slip)):
            raise Refused(Why.NO_WAY_BACK)

        def change(saved: SavedGame) -> Turn:
            slipped = saved.game.moves[slip - 1]
            return Turn(self._back_to(saved, slip - 1), taken_back=slipped, rewound=True)

        return await self._change(target._replace(revision=asked.saved.revision), change)

    async def hint(self, target: Target) -> Turn:
        """Suggest a move. This counts as an assist, but asking again in that position does not."""
        asked = await self.look(target)
        _require_assists(asked)
        if asked.outcome and target.lags(asked):
            return await self.show(target)
        _require_unfinished(asked)
        move, hopeless = asked.hint, asked.hopeless
        if not move:
            solution = await self._searches.study(asked.user_id, solve, asked.game.position)
            if not solution.exact:
                raise Refused(Why.BEST_MOVE_UNKNOWN)
            move, hopeless = solution.line[0], not solution.won

        def change(saved: SavedGame) -> Turn:
            assists = saved.assists + (not saved.hint)
            made_meanwhile = () if saved.selection == asked.selection else saved.selection
            return Turn(
                replace(
                    saved, hint=move, hopeless=hopeless, selection=made_meanwhile, assists=assists
                )
            )

        turn = await self._change(Target(target.user_id, asked.id, asked.revision), change)
        return turn._replace(behind=False)

    async def finish(self, target: Target) -> Turn:
        """Play the remaining moves of a game that cannot be lost. This is not an assist."""
        asked = await self.look(target)
        if asked.outcome or mode_of(asked.source).short or not is_decided(asked.game.position):
            if target.lags(asked):
                return (await self.show(target))._replace(repeat=True, behind=True)
            raise Refused(Why.NOT_DECIDED)
        line = solve(asked.game.position).line  # Quick, since any line that the solver tries wins.
        return await self._change(
            target._replace(revision=asked.revision),
            lambda saved: Turn(self._moved(saved, reduce(Game.after, line, saved.game))),
        )

    async def resign(self, target: Target) -> Turn:
        def change(saved: SavedGame) -> Turn:
            _require_unfinished(saved)
            return Turn(self._moved(saved, saved.game, "resigned"))

        return await self._change(target, change)

    async def verdict(self, saved: SavedGame) -> Verdict | None:
        """The solver's verdict on a lost game: whether it was winnable, and which move lost it.

        None unless the game is known to be lost and its deal is no secret.
        """
        lost = saved.hopeless or saved.outcome in ("stuck", "resigned")
        if not lost or not mode_of(saved.source).open_deal:
            return None
        game = saved.game
        found = await self._searches.study(saved.user_id, verdict, game)
        if not found.slip or game.variant.open_piles:
            return found
        step = (game.history[found.slip - 1], game.moves[found.slip - 1])
        mistake = await self._searches.study(saved.user_id, is_a_mistake, (step, saved.tries))
        return replace(found, luck=not mistake)

    async def _change(self, target: Target, change: Callable[[SavedGame], Turn]) -> Turn:
        """Load the game, apply `change` and save the result, in one transaction.

        Turns are returned in the order of their transactions, so the last one is always the latest.
        """
        async with self._database.transaction(target.user_id) as tx:
            before, now = await _playable(tx, target), self._clock()
            turn = Turn(before, repeat=True, behind=True) if target.lags(before) else change(before)
            saved, mode = turn.saved, turn.mode
            # Viewing the board that was played last writes nothing, so it works on a full disk.
            if saved != before or [saved] != await games.playable(tx, saved.user_id, REVIVABLE, 1):
                await games.save(tx, saved, played_at=now)
            if saved.revision != before.revision:
                await mode.after_move(tx, saved, saved.ended_at or now)
            if (tip := _tip(before, turn)) and await preferences.is_news(tx, saved.user_id, tip):
                turn = turn._replace(tip=tip)
            just_ended = abs(now - (saved.ended_at or 0)) < _JUST_NOW_SECONDS
            turn = turn._replace(entry=await mode.entry(tx, saved, now), just_ended=just_ended)
        searched = await self._with_searches(turn)
        same_game = Target(saved.user_id, saved.id)
        if searched is not turn and await self.look(same_game) != saved:
            return await self.show(same_game)  # The game changed during a search.
        return searched

    async def _with_searches(self, turn: Turn) -> Turn:
        """The turn with what a search can say about its ending, or the same turn if none is due."""
        saved, entry = turn.saved, turn.entry
        if isinstance(entry, ContestEntry) and entry.to_pass is not None:
            best = await self._searches.study(saved.user_id, solve, saved.game.start)
            return turn._replace(entry=entry._replace(can_rise=best.cleared > entry.to_pass))
        return turn._replace(verdict=found) if (found := await self.verdict(saved)) else turn

    def _back_to(self, saved: SavedGame, moves: int) -> SavedGame:
        """The game with only its first `moves` moves. This begins a new try, and costs an assist.

        Going back again before the next move stays in that try. On a graded deal it is also free.
        """
        game = saved.game
        _require_assists(saved)
        if saved.outcome != "stuck" or not game.moves:
            _require_unfinished(saved)
        if not game.moves:
            raise Refused(Why.NOTHING_TO_UNDO)
        if not (saved.backing and saved.grade):
            saved = replace(saved, assists=saved.assists + 1)
        if not saved.backing:
            tries = (*saved.earlier_tries, game.moves)[-KEPT_TRIES:]
            saved = replace(
                saved, earlier_tries=tries, try_number=saved.try_number + 1, backing=True
            )
        return self._moved(saved, game.rewound(moves))

    def _is_stray(self, saved: SavedGame) -> bool:
        """Whether a short puzzle's buttons have only just changed, so a tap may be unmeant."""
        since = abs(self._clock() - saved.tapped_at)
        return mode_of(saved.source).short and since < _DOUBLE_TAP_SECONDS

    def _tapped(self, saved: SavedGame, move: Move) -> SavedGame:
        """The game after a move that a card's button has made."""
        return self._moved(replace(saved, tapped_at=self._clock()), saved.game.after(move))

    def _moved(self, saved: SavedGame, game: Game, outcome: Outcome | None = None) -> SavedGame:
        outcome = mode_of(saved.source).judge(game.position) or outcome
        moved, now = replace(saved, game=game), self._clock()
        return replace(
            moved,
            best=max(saved.best, result_of(moved, now), key=lambda result: result[0]),
            selection=(),
            hint=(),
            hopeless=False,
            backing=saved.backing and len(game.moves) <= len(saved.game.moves),
            revision=saved.revision + 1,
            outcome=outcome,
            ended_at=now if outcome else None,
        )


async def owned(tx: Transaction, target: Target) -> SavedGame:
    if target.game_id is None:
        saved = await games.free_game(tx, target.user_id)
    else:
        saved = await games.by_id(tx, target.game_id)
    if saved is None:
        raise Refused(Why.NO_GAME if target.game_id is None else Why.GAME_ERASED)
    if saved.user_id != target.user_id:
        raise NotYourGame(saved.game.variant)
    return saved


async def _playable(tx: Transaction, target: Target) -> SavedGame:
    saved = await owned(tx, target)
    if mode_of(saved.source).replaceable and not saved.free:
        raise GameReplaced(saved.game.variant)
    return saved


def _tip(before: SavedGame, turn: Turn) -> Tip | None:
    saved = turn.saved
    if saved.hint and not before.hint and saved.game.position.talon:
        return "hints peek"
    whole = saved.outcome in ("won", "stuck") and len(saved.game.moves) >= SHORTEST_GAME
    unused = turn.mode.one_press and not saved.preferences.one_press
    return "one press" if whole and unused and not before.outcome else None


def _require_assists(saved: SavedGame) -> None:
    if not mode_of(saved.source).assisted:
        raise Refused(Why.NO_ASSISTS)


def _require_unfinished(saved: SavedGame) -> None:
    if saved.outcome == "stuck" and not saved.game.moves:
        raise Refused(Why.DEAL_HAS_NO_MOVE)
    if saved.outcome:
        mode = mode_of(saved.source)
        raise Refused(mode.when_stuck if saved.outcome == "stuck" else mode.when_over)
