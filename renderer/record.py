"""The picture of a player's statistics: a panel for each game that they have played."""

from renderer import sprites
from renderer.palette import CHALK, FELT, GOLD, PAPER, RAIL, SHADE, palette
from renderer.pen import Pen
from renderer.png import png
from renderer.scene import RecordPanel, RecordSheet
from renderer.sprites import HEADER

_MARGIN, _GAP = 22, 8
_WIDTH, _HEIGHT, _HONOURS = 520, 146, 56
_MOST_IN_ONE_COLUMN = 3
_FIGURES = {"Games": 50, "Wins": 138, "No assists": 234, "Best time": 346, "Run / best": 458}


def draw_record(sheet: RecordSheet) -> bytes:
    columns = 1 if len(sheet.panels) <= _MOST_IN_ONE_COLUMN else 2
    width = columns * (_WIDTH + _GAP) - _GAP
    panels_height = -(-len(sheet.panels) // columns) * (_HEIGHT + _GAP)
    pen = Pen((width, panels_height + _HONOURS), FELT, zoom=1)
    for number, panel in enumerate(sheet.panels):
        row, column = divmod(number, columns)
        _panel(pen.at(column * (_WIDTH + _GAP), row * (_HEIGHT + _GAP)), panel)

    tile = width / len(sheet.honours)
    for number, (label, value) in enumerate(sheet.honours):
        place = pen.at((number + 0.5) * tile, panels_height)
        place.text((0, 30), value, 40, GOLD)
        place.text((0, 52), label, 22, CHALK, weight="Bold", within=tile)

    top = HEADER + 14
    size = (width + 2 * _MARGIN, top + panels_height + _HONOURS + _MARGIN + 4)
    image = sprites.table(size, "Statistics", "On random deals", None).copy()
    image.paste(pen.sprite(), (_MARGIN, top))
    return png(image, palette(sheet.look.high_contrast))


def _panel(pen: Pen, panel: RecordPanel) -> None:
    left, right = 12, _WIDTH - 12
    pen.box((0, 0, _WIDTH, _HEIGHT), SHADE)
    pen.text((left, 31), panel.title, 29, PAPER, "ls", within=270)
    pen.text((right, 31), panel.rates, 24, GOLD, "rs", "Bold", within=216)
    pen.box((left, 41, right, 48), RAIL)
    if panel.won:
        pen.box((left, 41, left + (right - left) * panel.won, 48), GOLD)
    mark = left + (right - left - 4) * panel.odds
    pen.box((mark, 37, mark + 4, 52), PAPER)
    baseline = 85 if panel.apart else 98
    for figure, (label, x) in zip(panel.figures, _FIGURES.items(), strict=True):
        pen.text((x, baseline), figure, 36, PAPER, within=78)
        pen.text((x, baseline + 23), label, 21, CHALK, weight="Bold")
    pen.text((left, 136), panel.apart, 22, PAPER, "ls", "Semibold", within=right - left)
