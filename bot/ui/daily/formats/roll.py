"""A day's players in a post: a podium and a paragraph, or else one line.

The places, the medals and the count are those of the day's standings.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.services.daily.posting import DailyPost
from bot.services.daily.summaries import Summary
from bot.storage.members import PODIUM
from bot.storage.standings import Line
from bot.ui.language import later, tr
from bot.ui.ranking import medal_of
from bot.ui.words import and_more, dotted, players, shown_name


def names_of(lines: list[Line]) -> str:
    return ", ".join(
        f"{medal_of(line)}\N{NO-BREAK SPACE}".lstrip() + shown_name(line.name, line.namesake)
        for line in lines
    )


@dataclass(frozen=True)
class Roll:
    """One format's way to list its players."""

    podium_line: Callable[[Line], str]
    has_solved: Callable[[Summary, Line], bool]
    solvers: Callable[[list[Line]], list[str]]
    """Names players who solved something, in groups such as "Solved 4: Ada, Bo"."""

    def today(self, post: DailyPost, heading: str) -> list[str]:
        day, is_open = post.today, not post.closed
        if is_open and not day.table.players:
            return [dotted([f"**{heading}**", tr("be the first")])]
        if post.features_today:
            return [_heading(heading, day), *self._in_full(day, is_open=is_open)]
        return [dotted([_heading(heading, day), *self._groups(day, 0, is_open=True)])]

    def looking_back(self, post: DailyPost, heading: str, *details: str) -> list[str]:
        """The daily before. Its long form has the lines in `details` above its podium."""
        if not (post.last and post.last.table.players):
            return []
        if post.features_today:
            podium = names_of([*filter(medal_of, post.last.table.lines)])
            return [dotted([*filter(None, [_heading(heading, post.last), podium])])]
        return [_heading(heading, post.last), *details, *self._in_full(post.last, is_open=False)]

    def _in_full(self, day: Summary, *, is_open: bool) -> list[str]:
        podium = _podium(day)
        rest = self._groups(day, len(podium), is_open=is_open)
        return [*map(self.podium_line, podium), *filter(None, [dotted(rest)])]

    def _groups(self, day: Summary, skipped: int, *, is_open: bool) -> list[str]:
        lines = day.table.lines[skipped:]
        playing = [line for line in lines if is_open and not day.has_finished(line)]
        done = [line for line in lines if line not in playing]
        solvers = [line for line in done if self.has_solved(day, line)]
        groups = self.solvers(solvers) if solvers else []
        if others := [line for line in done if line not in solvers]:
            words = later("Also played: {names}") if skipped or groups else later("Played: {names}")
            groups.append(tr(words, names=names_of(others)))
        if playing:
            groups.append(tr("Still playing: {names}", names=names_of(playing)))
        left_out = day.table.players - len(day.table.lines)
        return [*groups, and_more(left_out)] if left_out else groups


def _heading(heading: str, day: Summary) -> str:
    return dotted([f"**{heading}**", players(day.table.players)])


def _podium(day: Summary) -> list[Line]:
    return [line for line in day.table.lines[:PODIUM] if medal_of(line)]
