"""A table as CSV that spreadsheets open safely."""

import csv
import re
from io import StringIO

from bot.storage.attempts import Result
from bot.storage.standings import Line

_WORDS = re.compile(r"(?!(?:true|false)$)[^\W\d_]\D*", re.IGNORECASE)
"""Anything else could be taken for a formula, a number, a date or a truth value."""
_NEW_CELL = re.compile(r"(?<=[;\t\r\n])(?=\s*[=+\-@])")
"""Where commas are decimal points, a semicolon begins a cell, quoted or not."""


def _as_text(name: str) -> str:
    name = _NEW_CELL.sub("'", name)
    return name if _WORDS.fullmatch(name) else f"'{name}"


def spreadsheet(lines: list[Line]) -> bytes:
    """A user id goes as a mention, since a spreadsheet would round its 18 digits."""
    writer = csv.writer(text := StringIO())
    writer.writerow(["place", "name", "user", "points", "cleared", "assists", "seconds"])
    for line in lines:
        figures: tuple[object, ...] = (line.score, "", *(line.effort or ()))
        if isinstance(line.score, Result):
            figures = (line.points, *line.score)
        writer.writerow([line.place, _as_text(line.name), f"<@{line.user_id}>", *figures])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
