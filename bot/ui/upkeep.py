"""What the running bot does by itself, apart from the daily posts."""

from collections.abc import Awaitable, Callable
from itertools import count

from bot.services.presence import BEAT_SECONDS
from bot.services.services import Services
from bot.ui.background import Repeating
from bot.ui.meter import Meter


def chores(
    services: Services, meter: Meter, beat: Callable[[], Awaitable[None]]
) -> list[Repeating]:
    hours = count()

    async def report() -> None:
        if next(hours):  # Skip the first call, which comes at start-up.
            meter.report()

    every_process = [
        Repeating(3600, "The hourly line", report),
        Repeating(BEAT_SECONDS, "The bot's pulse", beat),
        Repeating(2, "Emptying the database's log", services.privacy.scrub),
        Repeating(10, "Finding daily deals", services.calendar.find_ahead),
        Repeating(2, "Finding puzzles", services.dealing.stock.fill),
        Repeating(1, "Finding the ladder's puzzles", services.ladder.stock.fill),
    ]
    if services.shards.split:  # A player may have changed language in another process.
        every_process.append(Repeating(20, "Reading languages", services.profiles.load_languages))
    if services.shards.lead:
        return [*every_process, Repeating(3600, "Erasing old data", services.privacy.sweep)]
    return every_process
