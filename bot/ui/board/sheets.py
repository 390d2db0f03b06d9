"""A page of statistics as a message."""

from collections.abc import Sequence

from bot.storage.preferences import Preferences
from bot.ui.screens import Picture, Rows, Screen
from bot.ui.words import labelled
from renderer import Bar, Sheet, Tile, draw_sheet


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
    lines = [*facts, *calendar_in_words]
    screen = Screen(
        heading, rows, Picture(lambda: draw_sheet(sheet), lambda: "\n".join(lines), key)
    )
    return screen.in_words() if preferences.text_only else screen
