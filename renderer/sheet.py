"""A page of statistics: large figures, and then bars. One column, so that it reads on a phone."""

from renderer import sprites
from renderer.palette import CHALK, FELT, GOLD, PAPER, RAIL, SHADE, palette
from renderer.pen import Pen
from renderer.png import png
from renderer.scene import Bar, Day, Sheet, Tile
from renderer.sprites import HEADER

_MARGIN, _GAP, _WIDTH = 20, 8, 520
_TILE, _DAY, _BAR = (168, 92), (75, 52), 48
_COURSE, _SCALE = 190, 62
_DAY_COLOURS = {
    "heading": (FELT, CHALK),
    "won": (GOLD, RAIL),
    "played": (CHALK, RAIL),
    "missed": (SHADE, CHALK),
    "future": (FELT, CHALK),
}


def draw_sheet(sheet: Sheet) -> bytes:
    tiles_height = -(-len(sheet.tiles) // 3) * (_TILE[1] + _GAP)
    bars_top = tiles_height + len(sheet.calendar) // 7 * _DAY[1] + _COURSE * bool(sheet.course)
    height = bars_top + len(sheet.bars) * _BAR
    pen = Pen((_WIDTH, height), FELT, zoom=1)
    for number, tile in enumerate(sheet.tiles):
        row, column = divmod(number, 3)
        _tile(pen.at(column * (_TILE[0] + _GAP), row * (_TILE[1] + _GAP)), tile)
    for number, day in enumerate(sheet.calendar):
        row, column = divmod(number, 7)
        _day(pen.at(column * _DAY[0], tiles_height + row * _DAY[1]), day)
    if sheet.course:
        _course(pen.at(0, bars_top - _COURSE), sheet.course)
    for number, bar in enumerate(sheet.bars):
        _bar(pen.at(0, bars_top + number * _BAR), bar)
    top = HEADER + 12
    size = (_WIDTH + 2 * _MARGIN, top + height + _MARGIN)
    image = sprites.table(size, sheet.title, "", None)
    image.paste(pen.sprite(), (_MARGIN, top))
    return png(image, palette(sheet.look.high_contrast))


def _tile(pen: Pen, tile: Tile) -> None:
    width, height = _TILE
    pen.box((0, 0, width, height), SHADE)
    pen.text((width / 2, 50), tile.value, 48, GOLD, within=width - 12)
    pen.text((width / 2, 80), tile.label, 25, CHALK, weight="Bold", within=width - 6)


def _day(pen: Pen, day: Day) -> None:
    ground, ink = _DAY_COLOURS[day.kind]
    width, height = _DAY[0] - 5, _DAY[1] - 5
    pen.box((0, 0, width, height), ground)
    if day.kind == "heading":
        pen.text((width / 2, height - 8), day.text, 25, ink, within=width)
        return
    pen.text((4, 20), day.date, 22, ink, "ls", "Bold")
    pen.text((width - 5, height - 6), day.text, 33, ink, "rs", within=width - 10)


def _course(pen: Pen, ratings: tuple[int, ...]) -> None:
    """Draw the ratings as a line, on a scale of whole hundreds with up to four grid lines."""
    low, high = min(ratings) // 100 * 100, max(ratings) // 100 * 100 + 100
    pen.box((0, 0, _WIDTH, _COURSE - _GAP), SHADE)

    def height(rating: int) -> float:
        return 18 + (_COURSE - 44) * (high - rating) / (high - low)

    for rating in range(low, high + 1, -((low - high) // 300) * 100):
        pen.box((_SCALE, height(rating), _WIDTH - _GAP, height(rating) + 2), FELT)
        pen.text((_SCALE - 6, height(rating) + 9), str(rating), 25, CHALK, "rs", "Bold")
    step = (_WIDTH - _SCALE - 2 * _GAP) / max(1, len(ratings) - 1)
    points = [(_SCALE + number * step, height(each)) for number, each in enumerate(ratings)]
    pen.line(points, GOLD, 5)
    pen.disc(*points[-1], 7, PAPER)


def _bar(pen: Pen, bar: Bar) -> None:
    pen.text((0, 28), bar.label, 28, PAPER, "ls", "Bold", within=340)
    pen.text((_WIDTH, 28), bar.value, 28, GOLD, "rs", within=170)
    pen.box((0, 36, _WIDTH, 44), RAIL)
    if bar.share:
        pen.box((0, 36, _WIDTH * bar.share, 44), GOLD)
    if bar.mark is not None:
        left = (_WIDTH - 6) * bar.mark
        pen.box((left, 32, left + 6, 48), PAPER)
