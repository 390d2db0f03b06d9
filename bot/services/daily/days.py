"""A server's day: when it starts, and the times and zones that admins type."""

import re
from datetime import date, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.typed import tidy
from bot.services.errors import Refused, UnknownZone, Why
from bot.storage.servers import Server

DAY = timedelta(days=1)

_TIME = re.compile(r"(\d{1,2})(?:[:.h ]?([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?m?\.?|h)?")
_TIME_WORDS = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_OFFSET = re.compile(r"(?:utc|gmt) ?([+-]) ?0?(\d{1,2})(?::00)?")
# EST and MST have no summer time, which is not what people mean by them. The others are no zones.
_MISLEADING = {"EST", "MST", "Factory", "localtime"}


def start_of(day: date, server: Server) -> float:
    """The first moment at which the server's clocks show its time on that day, or a later one."""
    zone = ZoneInfo(server.zone)
    wanted = datetime(day.year, day.month, day.day, *divmod(server.minute, 60), tzinfo=zone)
    moment = wanted.timestamp()
    # Times in one zone compare by the clock face, so this backs up to the end of a skipped hour.
    while datetime.fromtimestamp(moment - 60, zone) >= wanted:
        moment -= 60
    return moment


def day_at(moment: float, server: Server) -> date:
    local = datetime.fromtimestamp(moment, ZoneInfo(server.zone)).date()
    return next(
        (day for day in (local + DAY, local) if start_of(day, server) <= moment), local - DAY
    )


def read_time(text: str) -> int:
    """Minutes after midnight."""
    text = " ".join(tidy(text).split())
    if found := _TIME.fullmatch(_TIME_WORDS.get(text, text)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
        if not half and (hour, minute) <= (24, 0):
            return hour % 24 * 60 + minute
    raise Refused(Why.BAD_TIME)


def _key(name: str) -> str:
    return re.sub(r"[\s_]+", " ", re.sub(r"\s*[/\\]\s*", "/", tidy(name)))


@cache
def _zones() -> dict[str, str]:
    return {_key(name): name for name in sorted(available_timezones() - _MISLEADING)}


def _city(key: str) -> str:
    return key.rpartition("/")[2]


def read_zone(text: str) -> str:
    """An IANA name, from itself in any case, its city, or an offset such as `UTC+2`."""
    key = _key(text)
    if offset := _OFFSET.fullmatch(key):  # The signs in these names are the other way round.
        key = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if key in _zones():
        return _zones()[key]
    cities = [name for each, name in _zones().items() if _city(each) == key]
    if len(cities) == 1:
        return cities[0]
    near = get_close_matches(key, [*_zones(), *map(_city, _zones())], cutoff=0.8)
    similar = [name for each, name in _zones().items() if each in near or _city(each) in near]
    raise UnknownZone(cities or similar[:3])


def zones_like(text: str) -> list[str]:
    """For autocomplete, with those whose city starts with the text first."""
    key = _key(text)
    found = [each for each in _zones() if key in each and not each.startswith("etc/")]
    found.sort(key=lambda each: (each != "utc", not _city(each).startswith(key)))
    return [_zones()[each] for each in found]
