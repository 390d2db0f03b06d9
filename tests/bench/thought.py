"""Scenarios that need no Discord: what searches cost, and whether skill decides the daily."""

import time
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, median

from bot.demo.rivals import Rival
from bot.rules.dealer import find_deal, winnable
from bot.rules.deals import shuffled
from bot.rules.errors import Refusal
from bot.rules.game import Game, read_game
from bot.rules.grades import Player
from bot.rules.lines import solution
from bot.rules.review import review
from bot.rules.solver import solve
from bot.rules.spelling import LONGEST_TEXT
from bot.rules.typed import read_deal, read_move
from bot.rules.variants import ELEVENS, VARIANTS
from bot.services.daily.times import read_time
from bot.services.daily.week import WEEK
from bot.services.daily.zones import read_zone
from bot.services.play import Target
from bot.services.services import Services
from bot.storage import attempts, games, standings, tallies
from bot.storage.engines.file import open_database
from bot.storage.games import Source
from bot.storage.servers import WORLD, Server
from tests.bench.ladder import presses_to_solve
from tests.bench.meters import timed
from tests.conftest import Clock
from tests.dailies import DAY, SERVER
from tests.puzzles import right_moves
from tests.rules.test_solver import played_at_random
from tests.tables import dealt


def seconds(work, *arguments):
    began = time.process_time()
    with suppress(Refusal):
        work(*arguments)
    return time.process_time() - began


async def searches(_):
    """Seconds of one core: mean and longest."""
    for plan in dict.fromkeys(WEEK):
        times = [seconds(find_deal, plan.variant, plan.standard, Random(n)) for n in range(30)]
        yield (
            f"finding {plan.variant.title}, {plan.grade or 'fair'}",
            f"{fmean(times):.2f} / {max(times):.2f}",
        )
    times = []
    for variant in VARIANTS.values():
        for deal in [21, 141, *(find_deal(variant, winnable, Random(n)) for n in range(4))]:
            best = Game.replay(variant, shuffled(deal), solve(dealt(variant, deal)).line)
            times.append(seconds(review, (played_at_random(variant, deal), best)))
    yield "a review of two tries", f"{fmean(times):.2f} / {max(times):.2f}"
    readers = (read_deal, read_time, read_zone, lambda text: read_move(dealt(ELEVENS, 1), text))
    texts = [(piece * LONGEST_TEXT)[:LONGEST_TEXT] for piece in (" ", "1", "a ", "a/", "e,", "ﷺ")]
    times = [seconds(read, text) for read in readers for text in texts]
    yield "reading the longest text", f"{fmean(times):.3f} / {max(times):.3f}"


async def _month(folder, server, rivals):
    """Each rival's attempts, after 28 days."""
    clock, rng = Clock(), Random(1)

    def wait(seconds):
        clock.now += seconds

    async with open_database(Path(folder, f"{server.five}.db")) as database:
        services = Services(database, clock)
        await services.calendar.set_up(server)
        for _ in range(28):
            noon = clock.now
            for rival in rivals:
                await rival.play(services, SERVER, rng, wait)
            clock.now = noon + DAY
        return {each: (await services.records.of(SERVER, each.user_id)).attempts for each in rivals}


async def month(folder):
    """28 days. The Five: points / solved of 140. The week: points / wins / on the first try."""
    rivals = [Rival(n + 1, f"the Five, sight {n}", None, n) for n in (0, 2, 4, 8, 12)]
    for rival, played in (await _month(folder, Server(SERVER, five=True), rivals)).items():
        solved = sum(each.result.cleared for each in played)
        yield rival.name, f"{sum(each.points for each in played)} / {solved}"
    players = enumerate([*Player, None], start=1)
    rivals = [Rival(n, f"the week, {player or 'hint follower'}", player) for n, player in players]
    for rival, played in (await _month(folder, Server(SERVER, weekly=True), rivals)).items():
        wins = [each.try_number for each in played if each.won]
        yield rival.name, f"{sum(each.points for each in played)} / {len(wins)} / {wins.count(1)}"


async def presses(folder):
    """Median presses of one win, with Finish and Next, over 20 days of each kind of daily."""
    servers = {
        "the Five": Server(1, five=True),
        "the week": Server(2, weekly=True),
        "Suit Elevens": Server(3),
        "Elevens": Server(4, variant=ELEVENS),
    }
    async with open_database(Path(folder, "elevens.db")) as database:
        calendar = Services(database, clock := Clock()).calendar
        for name, server in servers.items():
            await calendar.set_up(server)
            counts = []
            for _ in range(20):
                clock.now += DAY
                day = await calendar.today(server.id)
                if day.puzzles:
                    starts = [read_game(day.variant, each).start for each in day.puzzles]
                    counts.append(sum(map(presses_to_solve, starts)) + len(starts) - 1)
                else:
                    line = solution((Game.replay(day.variant, day.deck).start, ()))
                    counts.append(sum(map(len, line)) + 1)
            yield name, median(counts)


async def world(folder):
    """Median ms of a move and of standings in the world's Five, with 10 attempts and 100,000."""
    async with open_database(Path(folder, "elevens.db")) as database:
        services = Services(database, Clock())
        today, users = await services.calendar.today(WORLD), count(1 << 22, 1 << 22)
        for crowd in (10, 100_000):
            async with database.transaction() as tx:
                for user_id in islice(users, crowd):
                    game = read_game(today.variant, today.puzzles[0])
                    saved = await games.add(tx, user_id, game, 0, Source.FIVE, 0, private=True)
                    await attempts.add(tx, saved.id, today.id, user_id)
                    await standings.tally(tx, today.id, user_id, user_id % 7 % 6, 1)
                    for place in range(5):
                        await tallies.count_ending(tx, today.id, user_id, place, solved=True)
            moves, tables = [], []
            for user_id in islice(users, 20):
                for _ in today.puzzles:
                    saved = await services.daily.enter(WORLD, user_id, "")
                    for move in right_moves(saved.game.position):
                        await timed(moves, services.play.pick(Target(user_id, saved.id), move))
                    await timed(tables, services.standings.of_the_world(user_id))
            yield f"{crowd:,} attempts", f"{median(moves):.2f} / {median(tables):.2f}"
