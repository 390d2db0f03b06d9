"""`draw_record`, kept because it is a released public name. The bot itself uses `draw_sheet`."""

from renderer.scene import Bar, RecordSheet, Sheet, Tile
from renderer.sheet import draw_sheet


def draw_record(sheet: RecordSheet) -> bytes:
    tiles = tuple(Tile(*each) for each in sheet.honours)
    bars = tuple(Bar(each.title, each.rates, each.won, each.odds) for each in sheet.panels)
    return draw_sheet(Sheet("Statistics", tiles, bars, sheet.look))
