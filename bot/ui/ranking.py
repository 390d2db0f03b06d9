"""A player's line in the standings of the daily, a contest, a party or the ladder."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.cards import DECK
from bot.storage.attempts import Result
from bot.storage.standings import Line
from bot.ui.language import tr, tr_n
from bot.ui.words import assists, bold_name, dotted, duration, squares

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def table_line(line: Line, asker: int | None = None, *, scored: bool = False) -> str:
    name = _name(line, asker)
    match line.score:
        case Result(solved, _, seconds) if line.marks:
            facts = [_has(name, line.points or 0), squares(line.marks)]
            facts += [duration(seconds)] if solved else []
        case Result(cleared=0) if line.gave_up:
            return f"`–` {tr('{name} gave up', name=name)}"
        case Result(cleared=0) if scored and not line.playing:
            facts = [tr("{name} scored {score}", name=name, score=0)]
        case Result(cleared=0):
            return f"`–` {tr('{name} has started', name=name)}"
        case Result(score, _, seconds) if scored:
            facts = [tr("{name} scored {score}", name=name, score=score), duration(seconds)]
        case Result(cleared, helped, seconds) if line.points is None:
            facts = [
                tr("{name} cleared {cards}", name=name, cards=cleared),
                *_effort(helped, seconds),
            ]
        case Result(cleared, helped, seconds):
            facts = [_has(name, line.points or 0), *_effort(helped, seconds)]
            if cleared < len(DECK):
                facts.insert(1, tr("cleared {cards}", cards=cleared))
        case int(total):
            effort = _effort(*line.effort)[0 if line.effort[0] else 1 :] if line.effort else []
            facts = [_has(name, total), *effort]
    if line.gave_up or line.playing:
        facts.append(tr("gave up") if line.gave_up else tr("not finished"))
    return f"{_mark(line)} {dotted(facts)}"


def marks_line(line: Line) -> str:
    """A player's line in the Five's daily post, short enough for a phone."""
    assert isinstance(line.score, Result)
    time = f" {duration(line.score.seconds)}" if line.score.cleared else ""
    return f"{_mark(line)} {squares(line.marks)}{time} {_name(line, None)}"


def with_ties_split(lines: Sequence[Line]) -> list[Line]:
    """Keep assists and time only on the lines of players who have equal points.

    In standings for more than one day, those figures matter only as tie-breakers.
    """
    scores = Counter(line.score for line in lines)
    return [
        line if line.tied or scores[line.score] > 1 else line._replace(effort=None)
        for line in lines
    ]


def rating_line(line: Line, asker: int) -> str:
    rated = tr("{name} is rated {rating}", name=_name(line, asker), rating=line.score)
    return f"{_mark(line)} {rated}"


def _name(line: Line, asker: int | None) -> str:
    name = bold_name(line.name, line.namesake)
    return f"__{name}__" if line.user_id == asker else name


def medal_of(line: Line) -> str:
    """The line's medal, or nothing. A score of zero earns none."""
    total = line.score.cleared if isinstance(line.score, Result) else line.score
    earned = total if line.points is None else line.points
    return _MEDALS.get(line.place, "") if earned else ""


def _mark(line: Line) -> str:
    return medal_of(line) or f"`{line.place}.`"


def _has(name: str, points: int) -> str:
    return tr_n("{name} has {count} point", "{name} has {count} points", points, name=name)


def _effort(helped: int, seconds: int) -> list[str]:
    return [assists(helped), duration(seconds)]
