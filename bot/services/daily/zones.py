"""The time zones that admins type: by name, place, abbreviation or offset."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.spelling import LONGEST_TEXT, tidy
from bot.services.errors import UnknownZone

_OFFSET = re.compile(r"\(?(?:utc|gmt)? ?([+\-−–]) ?(\d{1,2})(?:[:. ]?(00|30|45)|[.,](5|75))?h?\)?")
_FRACTIONS = {"5": 30, "75": 45}
_MOST_HOURS = {"+": 14, "-": 12}
_NO_ZONES = {"Factory", "localtime"}
_AROUND_A_PLACE = re.compile(
    r"^(?:(?:heure|hora|horario) (?:d[aeou]l? )?|время |по )|(?: zeit| saati| время|時間)$"
)


def zone_named(name: str) -> tzinfo:
    """The zone for an IANA name, or for an offset that has no IANA name, such as `UTC+5:30`."""
    if offset := re.fullmatch(r"UTC([+-])(\d+):(\d+)", name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(name)


def zone_label(name: str) -> str:
    """A zone's name as people write it. IANA reverses the sign: its `Etc/GMT-2` is UTC+2."""
    return name.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def place_key(name: str) -> str:
    """A name in the form that places.tsv uses: "Saint_Louis time" becomes "st louis"."""
    words = re.sub(r"[\s_\-]+", " ", re.sub(r"[.'’`]", "", tidy(name)).replace("ı", "i"))
    words = re.sub(r"^the | (?:time ?zone|time|zone)$", "", re.sub(r" ?[/\\] ?", "/", words))
    return re.sub(r"^saint ", "st ", words).strip()


@cache
def _zones() -> dict[str, str]:
    names = available_timezones() - _NO_ZONES
    return {place_key(name): name for name in sorted(names) if not name.startswith("Etc/GMT")}


def _city(key: str) -> str:
    return key.rpartition("/")[2]


def _places(start: str) -> Iterator[list[str]]:
    """The rows of places.tsv that begin with `start`, each as a name and then its zones.

    The file is read on every call, which takes a few milliseconds and keeps nothing in memory.
    """
    text = (files(__package__) / "places.tsv").read_bytes()
    for line in re.finditer(b"\n(%s[^\n]*)" % re.escape(start.encode(errors="replace")), text):
        yield line[1].decode().split("\t")


def _offset(text: str) -> str | None:
    text = " ".join(tidy(text).split())
    if text.startswith("etc/") and (name := f"Etc/{text[4:].upper()}") in available_timezones():
        return name
    if not (found := _OFFSET.fullmatch(text)):
        return "UTC" if text in ("utc", "gmt", "z", "zulu", "0") else None
    sign, hours = "+" if found[1] == "+" else "-", int(found[2])
    minutes = int(found[3] or _FRACTIONS.get(found[4], 0))
    if (hours, minutes) > (_MOST_HOURS[sign], 0):
        return None
    if minutes:
        return f"UTC{sign}{hours}:{minutes}"
    return f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"


def _meanings(text: str) -> list[str]:
    """The zones that the text may mean, the likeliest first."""
    if offset := _offset(text):
        return [offset]
    key = place_key(text)
    for _, *zones in _places(f"{key}\t"):
        return zones
    if key in _zones():
        return [_zones()[key]]
    if "/" in key and (zones := _meanings(_city(key))):  # Such as Asia/Mumbai.
        return zones
    if (place := _AROUND_A_PLACE.sub("", key)) != key:
        return _meanings(place)
    return [name for each, name in _zones().items() if _city(each) == key][:1]


def _offsets(zone: str) -> list[timedelta | None]:
    """The zone's offsets from UTC in January and in July of this year."""
    year = datetime.now(UTC).year
    return [datetime(year, month, 15, tzinfo=zone_named(zone)).utcoffset() for month in (1, 7)]


def read_zone(text: str) -> str:
    """The one zone that the text means. Otherwise raises UnknownZone, with suggestions.

    In a text with two parts, the second chooses among the first's zones, as in "Hyderabad, India".
    If the parts disagree, as in "Berlin, Japan", the zones of both are suggested.
    """
    zones = _meanings(text)
    if not zones:
        place, _, region = text.strip(") ").replace("(", ",").partition(",")
        region = "Louisiana" if place_key(region) == "la" else region
        zones, around = _meanings(place), _meanings(region.rpartition(",")[2]) if region else []
        zones = (
            [z for z in zones if z in around]
            or [z for z in around if _offsets(z) in map(_offsets, zones)]
            or [*dict.fromkeys(zones + around[: len(around) == 1])]
        )
    if len(zones) == 1:
        return zones[0]
    near = get_close_matches(place_key(text), [*_zones(), *map(_city, _zones())], cutoff=0.8)
    similar = [name for each, name in _zones().items() if each in near or _city(each) in near]
    # The text may be the first word of a longer name, as "Buenos" is of Buenos Aires.
    longer = [zone for _, zone, *_ in _places(f"{place_key(text)} ")]
    raise UnknownZone([*map(zone_label, zones)] or [*dict.fromkeys(similar + longer)][:3])


def zones_like(text: str) -> list[str]:
    """For autocomplete: the zones that the text means, then those whose names contain it.

    Among the latter, zones whose city begins with the text come first.
    """
    if len(text) > LONGEST_TEXT:
        return []
    key = place_key(text)
    found = [each for each in _zones() if key in each and ("/" in each or each == "utc")]
    found.sort(key=lambda each: (each != "utc", not _city(each).startswith(key)))
    zones = [*map(zone_label, _meanings(text)), *(_zones()[each] for each in found)]
    if len(key) > 2:
        zones += [zone for _, zone, *_ in _places(key)]
    return [*dict.fromkeys(zones)]
