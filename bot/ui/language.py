"""Translation of all that players read. gettext has the messages; Babel formats lists and dates.

A message is a whole sentence, or a label, written as a literal with named blanks. Each asyncio task
has its own current language, so two players who press at once cannot get each other's.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TypeVar

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

T = TypeVar("T")

ENGLISH = "en-US"
CATALOGUES = files("bot") / "locales"
LANGUAGES = (ENGLISH, *sorted(f.name[:-3] for f in CATALOGUES.iterdir() if f.name.endswith(".po")))
"""The languages that the bot speaks, as Discord's locale codes."""

_language = ContextVar("language", default=ENGLISH)


@cache
def nearest(code: str | None) -> str:
    """The closest language that the bot speaks: `code`, or its form elsewhere, or else English.

    For example, "en-GB" gives "en-US".
    """
    family = (code or "").partition("-")[0]
    related = (each for each in LANGUAGES if each.partition("-")[0] == family)
    return code if code and code in LANGUAGES else next(related, ENGLISH)


def current() -> str:
    return _language.get()


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    token = _language.set(nearest(code))
    try:
        yield
    finally:
        _language.reset(token)


def in_language(code: str, work: Callable[[], T]) -> Callable[[], T]:
    """Wrap `work` so that it runs in this language, whichever task or thread calls it."""

    def spoken() -> T:
        with speaking(code):
            return work()

    return spoken


@cache
def _catalogue(code: str) -> NullTranslations:
    """A language's messages, compiled from its .po file on first use, so there is no build step."""
    if code == ENGLISH:
        return NullTranslations()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        write_mo(compiled := BytesIO(), read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def _locale(code: str) -> Locale:
    return Locale.parse("en-GB" if code == ENGLISH else code, sep="-")


def own_name(code: str) -> str:
    return (_locale(code).get_language_name() or code).capitalize()


def tr(message: str, /, **blanks: object) -> str:
    sentence = _catalogue(current()).gettext(message)
    return sentence.format_map(blanks) if blanks else sentence


def tr_n(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translate a message in the plural form that suits `count`, which also fills `{count}`."""
    return _catalogue(current()).ngettext(one, many, count).format(count=number(count), **blanks)


def later(message: str) -> str:
    """Mark a message for the catalogues, without translating it. Call `tr` where it is used."""
    return message


def listed(items: Iterable[object], last: str = "and") -> str:
    return format_list([*map(str, items)], "or" if last == "or" else "standard", _locale(current()))


def number(value: float) -> str:
    return format_decimal(value, locale=_locale(current()))


def percent(share: float) -> str:
    return format_percent(share, locale=_locale(current()))


def weekday(day: date) -> str:
    return format_date(day, "ccc", _locale(current()))


def long_date(day: date) -> str:
    locale = _locale(current())
    month_and_day = format_skeleton("MMMMd", day, locale=locale)
    return tr("{weekday}, {day}", weekday=format_date(day, "cccc", locale), day=month_and_day)
