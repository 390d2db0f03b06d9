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
"""A name that is safe as it is: it starts with a letter, has no digit, and is not "true" or
"false". A spreadsheet could take any other for a formula, a number, a date or a truth value."""


def _as_text(name: str, separator: str) -> str:
    """The name, with an apostrophe wherever a spreadsheet might not read it as text.

    A spreadsheet that expects the other separator starts a new cell at it, even inside quotes. So
    in a file with commas, `a;=b` becomes `a;'=b`.
    """
    other = ";" if separator == "," else ","
    name = re.sub(rf"(?<=[{other}\t\r\n])(?=\s*[=+\-@])", "'", name)
    return name if _WORDS.fullmatch(name) else f"'{name}"


def _rank(line: Line) -> tuple[int, ...]:
    if isinstance(line.score, Result):
        return -(line.points or 0), -line.score.cleared, not line.marks, *line.score[1:]
    return -line.score, *(line.effort or ())


def in_order(lines: list[Line]) -> Iterator[Line]:
    """The lines in ranking order, each with its place. Tied lines share a place.

    They are sorted in batches and merged, since one big sort would block Python's other threads.
    """
    runs = [sorted(lines[at : at + _RUN], key=_rank) for at in range(0, len(lines), _RUN)]
    for _, level in groupby(enumerate(merge(*runs, key=_rank), 1), lambda each: _rank(each[1])):
        tied = [*level]
        yield from (line._replace(place=tied[0][0]) for _, line in tied)


def spreadsheet(lines: Iterable[Line], separator: str = ",") -> bytes:
    """The CSV file. A user's id is written as `<@id>`, as a spreadsheet would round 18 digits."""
    writer = csv.writer(text := StringIO(), delimiter=separator)
    writer.writerow(["place", "name", "user", "points", "cleared", "assists", "seconds"])
    for line in lines:
        figures: tuple[object, ...] = (line.score, line.solved, *(line.effort or ()))
        if isinstance(line.score, Result):
            figures = (line.points, *line.score)
        name = _as_text(line.name, separator)
        writer.writerow([line.place, name, f"<@{line.user_id}>", *figures])
    # "-sig" adds a byte order mark, without which Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")
