"""The one way in which words reach a player. gettext holds the sentences; Babel the rest.

A message is a whole sentence, or a label, written as a literal with named blanks.
"""

from collections.abc import Iterable
from datetime import date
from gettext import NullTranslations

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

_locale = Locale("en", "GB")
_catalogue = NullTranslations()


def tr(message: str, /, **blanks: object) -> str:
    sentence = _catalogue.gettext(message)
    return sentence.format_map(blanks) if blanks else sentence


def tr_n(one: str, many: str, count: int, /, **blanks: object) -> str:
    """The form that suits a number, which fills the blank `count`."""
    return _catalogue.ngettext(one, many, count).format(count=number(count), **blanks)


def later(message: str) -> str:
    """Marks a message in a table, which goes through `tr` when it is used."""
    return message


def listed(items: Iterable[object], last: str = "and") -> str:
    return format_list([*map(str, items)], "or" if last == "or" else "standard", _locale)


def number(value: float) -> str:
    return format_decimal(value, locale=_locale)


def percent(share: float) -> str:
    return format_percent(share, locale=_locale)


def weekday(day: date) -> str:
    return format_date(day, "ccc", _locale)


def long_date(day: date) -> str:
    weekday = format_date(day, "cccc", _locale)
    return tr(
        "{weekday}, {day}", weekday=weekday, day=format_skeleton("MMMMd", day, locale=_locale)
    )
