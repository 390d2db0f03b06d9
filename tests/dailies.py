"""Playing the daily through the services."""

from random import Random

from bot.rules.position import legal_moves, play
from bot.rules.solver import solve
from bot.services.play import Target

SERVER = 100
DAY = 24 * 3600


def losing_line(dealt):
    """Random play loses most games on a fair deal."""
    rng, position = Random(1), dealt
    while not position.stuck:
        position, line = dealt, []
        while moves := legal_moves(position):
            line.append(rng.choice(moves))
            position = play(position, line[-1])
    return line


async def sweep_for(services, days):
    """As often as it takes the sweep to trust that so many days have passed."""
    for _ in range(4 * days):
        await services.privacy.sweep()


class Entrant:
    def __init__(self, services, user_id, name=None, server=SERVER):
        self.services, self.id, self.server = services, user_id, server
        self.name = name or f"Player {user_id}"

    async def enter(self):
        saved = await self.services.daily.enter(self.server, self.id, self.name)
        await self.services.daily.board_sent(saved.id)
        self.target = Target(self.id, saved.id)
        return saved

    async def make(self, moves):
        for move in moves:
            await self.services.play.pick(self.target, " ".join(map(str, move)))

    async def winning_line(self):
        return solve((await self.enter()).game.position).line

    async def win(self):
        await self.make(await self.winning_line())

    async def get_stuck(self):
        await self.make(losing_line((await self.enter()).game.position))

    async def honours(self):
        return (await self.services.stats.of(self.id, self.server)).honours
