"""Scenarios that need no Discord: what searches cost, and whether skill decides the daily."""

import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import fmean

from bot.demo.rivals import Rival
from bot.rules.dealer import find_deal, winnable
from bot.rules.deals import shuffled
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.grades import Player
from bot.rules.review import review
from bot.rules.solver import solve
from bot.rules.spelling import LONGEST_TEXT
from bot.rules.typed import read_deal, read_move
from bot.rules.variants import ELEVENS, VARIANTS
from bot.services.daily.times import read_time
from bot.services.daily.week import WEEK
from bot.services.daily.zones import read_zone
from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.storage.servers import Server
from tests.conftest import Clock
from tests.dailies import DAY, SERVER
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


async def month(folder):
    """28 days of the week: points, wins, and wins on the first try."""
    rivals = [Rival(n, (p or "hint follower"), p) for n, p in enumerate([*Player, None], start=1)]
    clock, rng = Clock(), Random(1)

    def wait(seconds):
        clock.now += seconds

    async with open_database(Path(folder, "elevens.db")) as database:
        services = Services(database, clock)
        await services.calendar.set_up(Server(SERVER, weekly=True))
        for _ in range(28):
            noon = clock.now
            for rival in rivals:
                await rival.play(services, SERVER, rng, wait)
            clock.now = noon + DAY
        for rival in rivals:
            played = (await services.records.of(SERVER, rival.user_id)).attempts
            wins = [each.try_number for each in played if each.won]
            yield (
                rival.name,
                f"{sum(each.points for each in played)} / {len(wins)} / {wins.count(1)}",
            )
