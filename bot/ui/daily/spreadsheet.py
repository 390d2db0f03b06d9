"""A table as CSV that spreadsheets open safely."""

import csv
import re
from io import StringIO

from bot.storage.attempts import Result
from bot.storage.standings import Line

_WORDS = re.compile(r"(?!(?:true|false)$)[^\W\d_]\D*", re.IGNORECASE)
"""Anything else could be taken for a formula, a number, a date or a truth value."""


def _as_text(name: str, separator: str) -> str:
    """A spreadsheet that expects the other separator begins a cell there, quoted or not."""
    other = ";" if separator == "," else ","
    name = re.sub(rf"(?<=[{other}\t\r\n])(?=\s*[=+\-@])", "'", name)
    return name if _WORDS.fullmatch(name) else f"'{name}"


def spreadsheet(lines: list[Line], separator: str = ",") -> bytes:
    """A user id goes as a mention, since a spreadsheet would round its 18 digits."""
    writer = csv.writer(text := StringIO(), delimiter=separator)
    writer.writerow(["place", "name", "user", "points", "cleared", "assists", "seconds"])
    for line in lines:
        figures: tuple[object, ...] = (line.score, "", *(line.effort or ()))
        if isinstance(line.score, Result):
            figures = (line.points, *line.score)
        name = _as_text(line.name, separator)
        writer.writerow([line.place, name, f"<@{line.user_id}>", *figures])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
