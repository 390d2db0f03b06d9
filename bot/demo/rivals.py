"""Programs that play the daily through the real services, for the demo and the benchmark."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.rules.chances import careful_move
from bot.rules.game import Game
from bot.rules.grades import Player, Trial
from bot.rules.knots import knot_in
from bot.rules.position import Move, Position, legal_moves
from bot.services.modes import mode_of
from bot.services.play import Target
from bot.services.services import Services
from bot.storage.sets import SET_SIZE

_RESTARTS = 3
_SLIPS = 0.07
"""The share of short puzzles that a program gives up, to imitate a person's occasional slip."""


@dataclass(frozen=True)
class Rival:
    user_id: int
    name: str
    player: Player | None
    """The strategy for a whole deal. With None, the program always plays the hint."""
    sight: int = 0
    """The most cards in a knot (cards that block one another) that the program can spot."""
    puzzles: int = SET_SIZE
    """How many puzzles of the Five the program plays before it stops."""

    async def play(
        self, services: Services, server_id: int, rng: Random, wait: Callable[[float], object]
    ) -> None:
        """Play today's daily. A whole deal that gets stuck is restarted, up to three times."""
        saved = await services.daily.enter(server_id, self.user_id, self.name)
        await services.daily.board_sent(saved.id)
        if mode_of(saved.source).short:
            await self._play_five(services, server_id, rng, wait)
            return
        target, dealt = Target(self.user_id, saved.id), saved.game.history[0]
        trial = Trial(dealt) if dealt.variant.open_piles else None
        while not saved.outcome:
            wait(rng.uniform(2, 6))
            if self.player:
                move = _choice(self.player, trial, saved.game.position, rng)
            else:
                move = (await services.play.hint(target)).saved.hint
            saved = (await services.play.pick(target, " ".join(map(str, move)))).saved
            if saved.outcome == "stuck" and saved.try_number <= _RESTARTS:
                saved = (await services.play.restart(target)).saved

    async def _play_five(
        self, services: Services, server_id: int, rng: Random, wait: Callable[[float], object]
    ) -> None:
        for _ in range(self.puzzles):
            saved = await services.daily.enter(server_id, self.user_id, self.name)
            target, slips = Target(self.user_id, saved.id), rng.random() < _SLIPS
            while not saved.outcome:
                wait(rng.uniform(2, 10))
                typed = " ".join(map(str, by_sight(saved.game, self.sight, rng)))
                act = services.play.resign(target) if slips else services.play.pick(target, typed)
                saved = (await act).saved


def _choice(player: Player, trial: Trial | None, position: Position, rng: Random) -> Move:
    """The move that this strategy picks.

    A game with a talon has no `trial`. There, all strategies but Random play as the rules advise.
    """
    if trial:
        state = trial.piles.state_of(position)
        return trial.piles.cards(state, rng.choice(trial.favourites(player, state)))
    advised = careful_move(position) if player is not Player.RANDOM else None
    return advised or rng.choice(legal_moves(position))


def by_sight(game: Game, sight: int, rng: Random) -> Move:
    """A random move, among those that leave no knot of `sight` cards or fewer."""
    moves = legal_moves(game.position)
    return rng.choice([move for move in moves if not knot_in(game.after(move), sight)])
