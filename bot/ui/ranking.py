"""The one table: a line for each player, in the daily and at a party."""

from bot.storage.attempts import Result
from bot.storage.standings import Line
from bot.ui.language import tr, tr_n
from bot.ui.words import assists, bold_name, duration

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ranking_rule() -> str:
    return tr(
        "Most cards cleared ranks first, then fewest assists (undos and hints), then least time."
    )


def table_line(line: Line, asker: int | None = None) -> str:
    # A word follows the name, so that a right-to-left name cannot reorder the figures.
    mark, name = _MEDALS.get(line.place, f"`{line.place}.`"), bold_name(line.name)
    if line.user_id == asker:
        name = f"__{name}__"
    match line.score:
        case Result(cleared=0) if line.gave_up:
            return f"`–` {tr('{name} gave up', name=name)}"
        case Result(cleared=0):
            return f"`–` {tr('{name} has started', name=name)}"
        case Result(cleared, helped, seconds):
            result = tr("{name} cleared {cards}", name=name, cards=cleared)
            return f"{mark} {result} · {assists(helped)} · {duration(seconds)}"
        case int(score):
            total = tr_n("{name} has {count} point", "{name} has {count} points", score, name=name)
            return f"{mark} {total}"
