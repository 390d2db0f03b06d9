"""A page of statistics as a message."""

from collections.abc import Sequence

from bot.storage.preferences import Preferences
from bot.ui.language import tr
from bot.ui.screens import Picture, Rows, Screen
from bot.ui.words import labelled
from renderer import Bar, Sheet, Tile, draw_sheet

_MOST_RATINGS = 10


def sheet_screen(
    heading: str,
    sheet: Sheet,
    preferences: Preferences,
    rows: Rows = (),
    key: str = "",
    calendar_in_words: Sequence[str] = (),
) -> Screen:
    figures: list[Tile | Bar] = [*sheet.tiles, *sheet.bars]
    facts = [labelled(each.label, each.value) for each in figures]
    if ratings := sheet.course:
        sample = range(len(ratings))[:: -1 - len(ratings) // _MOST_RATINGS]
        course = [ratings[at] for at in sorted({*sample, ratings.index(max(ratings))})]
        facts.append(labelled(tr("The rating's course"), ", ".join(map(str, course))))
    lines = [*facts, *calendar_in_words]
    screen = Screen(
        heading, rows, Picture(lambda: draw_sheet(sheet), lambda: "\n".join(lines), key)
    )
    return screen.in_words() if preferences.text_only else screen
