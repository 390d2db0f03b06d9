"""The times of day that admins type."""

import re

from bot.rules.spelling import tidy
from bot.services.daily.zones import read_zone
from bot.services.errors import Refused, UnknownZone, Why

_FILLER = re.compile(
    r"\b(?:at|around|about|from|every|each|day|daily|in the|sharp|o['’ ]?clock|hours|hrs?|uhr"
    r"|local|my|time|please)\b|(?<=\d)(?:hrs?|hours)\b|[`*()@,]"
    r"|^(?:um|a las?|as?|в|saat) |(?:heures?|horas?|час(?:а|ов)?)$"
)
_JAPANESE = re.compile(r"(午前|午後)? ?(\d{1,2})時(?:(\d{1,2})分|(半))?")
_NAMED = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}
_NAMED_TIME = re.compile(rf"(?:\b12(?:[:.]00)? ?(?:[ap]m )?)?(?<![a-z])({'|'.join(_NAMED)})")
_TIME = re.compile(
    r"(\d{1,2})(?:[:.h ]?([0-5]\d)(?::00)?)? ?"
    r"(?:([ap])\.? ?m?\.?|(morning|afternoon|evening|night|tonight)|h)?\.?(?: ([a-z].*))?"
)


def read_time(text: str, zone: str | None = None) -> int:
    """Minutes after midnight. The text may name a zone too, if that is the one given."""
    text = _NAMED_TIME.sub(lambda found: _NAMED[found[1]], tidy(text))
    text = _JAPANESE.sub(_from_japanese, re.sub(r"(?<=\d)-(?=[03]0$)", ":", text))
    text = re.sub(r"^(?:this )?(morning|afternoon|evening|tonight)s? (.*)", r"\2 \1", text)
    found = _TIME.fullmatch(" ".join(_FILLER.sub(" ", text).split()))
    if not found:
        raise Refused(Why.BAD_TIME)
    hour, minute, half, part, rest = int(found[1]), int(found[2] or 0), *found.groups()[2:]
    if rest:
        _require_zone(rest, zone)
    if part and hour <= 12:
        small_hours = part.endswith("night") and hour % 12 < 6
        half = "a" if part == "morning" or small_hours else "p"
    if half and 1 <= hour <= 12:
        return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
    if half in (None, "a" if hour == 0 else "p") and (hour, minute) <= (24, 0):
        return hour % 24 * 60 + minute
    raise Refused(Why.BAD_TIME)


def _from_japanese(found: re.Match[str]) -> str:
    """Its halves of the day count from 0 to 12."""
    hour = int(found[2]) + 12 * (found[1] == "午後" and int(found[2]) <= 12)
    return f"{hour}:{30 if found[4] else int(found[3] or 0):02}"


def _require_zone(text: str, zone: str | None) -> None:
    try:
        if read_zone(text) != zone:
            raise Refused(Why.TIME_IN_ANOTHER_ZONE)
    except UnknownZone:
        raise Refused(Why.BAD_TIME) from None
