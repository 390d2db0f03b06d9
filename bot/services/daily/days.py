"""When a server's day starts."""

from datetime import date, datetime, timedelta

from bot.services.daily.zones import zone_named
from bot.storage.servers import Server

DAY = timedelta(days=1)


def start_of(day: date, server: Server) -> float:
    """When `day` starts: the first moment at which the server's clocks show its start time.

    If the clocks skip that time, as when summer time begins, the day starts just after the jump.
    """
    zone = zone_named(server.zone)
    wanted = datetime(day.year, day.month, day.day, *divmod(server.minute, 60), tzinfo=zone)
    moment = wanted.timestamp()
    # A skipped time converts to a moment after the jump. Datetimes in one zone compare by their
    # local time, so this loop steps back to the jump itself.
    while datetime.fromtimestamp(moment - 60, zone) >= wanted:
        moment -= 60
    return moment


def day_at(moment: float, server: Server) -> date:
    local = datetime.fromtimestamp(moment, zone_named(server.zone)).date()
    return next(
        (day for day in (local + DAY, local) if start_of(day, server) <= moment), local - DAY
    )
