"""A table as CSV that spreadsheets open safely."""

import csv
import re
from collections.abc import Iterable, Iterator
from heapq import merge
from io import StringIO
from itertools import groupby

from bot.storage.attempts import Result
from bot.storage.standings import Line

_RUN = 2000
_WORDS = re.compile(r"(?!(?:true|false)$)[^\W\d_]\D*", re.IGNORECASE)
"""Anything else could be taken for a formula, a number, a date or a truth value."""


def _as_text(name: str, separator: str) -> str:
    """A spreadsheet that expects the other separator begins a cell there, quoted or not."""
    other = ";" if separator == "," else ","
    name = re.sub(rf"(?<=[{other}\t\r\n])(?=\s*[=+\-@])", "'", name)
    return name if _WORDS.fullmatch(name) else f"'{name}"


def _rank(line: Line) -> tuple[int, ...]:
    if isinstance(line.score, Result):
        return -(line.points or 0), -line.score.cleared, not line.marks, *line.score[1:]
    return -line.score, *(line.effort or ())


def in_order(lines: list[Line]) -> Iterator[Line]:
    """With their places. One sort of them all would keep the other threads waiting."""
    runs = [sorted(lines[at : at + _RUN], key=_rank) for at in range(0, len(lines), _RUN)]
    for _, level in groupby(enumerate(merge(*runs, key=_rank), 1), lambda each: _rank(each[1])):
        tied = [*level]
        yield from (line._replace(place=tied[0][0]) for _, line in tied)


def spreadsheet(lines: Iterable[Line], separator: str = ",") -> bytes:
    """A user id goes as a mention, since a spreadsheet would round its 18 digits."""
    writer = csv.writer(text := StringIO(), delimiter=separator)
    writer.writerow(["place", "name", "user", "points", "cleared", "assists", "seconds"])
    for line in lines:
        figures: tuple[object, ...] = (line.score, line.solved, *(line.effort or ()))
        if isinstance(line.score, Result):
            figures = (line.points, *line.score)
        name = _as_text(line.name, separator)
        writer.writerow([line.place, name, f"<@{line.user_id}>", *figures])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
