"""The chart in a game's review: a bar chart for each try, with a column for each move."""

from renderer import sprites
from renderer.palette import ALARM, CHALK, FELT, GOLD, PAPER, RAIL, SHADE, palette
from renderer.pen import LARGE_ZOOM, Pen
from renderer.png import png
from renderer.scene import Chart, Column, Course
from renderer.sprites import HEADER

_MARGIN, _WIDTH, _HEIGHT = 22, 596, 440
_MEASURE, _LABEL, _AXIS, _BADGE = 36, 34, 30, 17
_PLOT = _WIDTH - 56
"""The width of the columns' area. The space to its right holds the "50%" label."""


def draw_chart(chart: Chart) -> bytes:
    pen = Pen((_WIDTH, _HEIGHT), FELT, LARGE_ZOOM)
    pen.text((0, 26), chart.measure, 27, CHALK, "ls", "Bold", within=_WIDTH)
    room, step = (_HEIGHT - _MEASURE - _AXIS) / len(chart.courses), _PLOT / chart.moves
    for number, course in enumerate(chart.courses):
        _course(pen.at(0, _MEASURE + number * room), course, step, room)
    for move in (1, *range(5, chart.moves, 5)):
        pen.text(((move - 0.5) * step, _HEIGHT - 4), str(move), 26, CHALK, weight="Bold")
    top = HEADER + 8
    size = (_WIDTH + 2 * _MARGIN, top + _HEIGHT + _MARGIN)
    image = sprites.table(size, chart.title, "", None)
    image.paste(pen.sprite(), (_MARGIN, top))
    return png(image, palette(chart.look.high_contrast))


def _course(pen: Pen, course: Course, step: float, bottom: float) -> None:
    pen.text((0, 27), course.label, 28, PAPER, "ls", within=220)
    pen.text((_WIDTH, 27), course.ending, 28, PAPER, "rs", "Bold", within=360)
    pen.box((0, _LABEL, _PLOT, bottom), SHADE)
    middle = (_LABEL + bottom) / 2
    pen.box((0, middle - 1, _PLOT + 3, middle + 1), CHALK)
    pen.text((_WIDTH, middle + 8), "50%", 25, CHALK, "rs", "Bold")
    for move, column in enumerate(course.columns):
        _column(pen.at(move * step, bottom), column, step, bottom - _LABEL)
    for move, column in enumerate(course.columns):
        if column.mark:  # A badge with the move's number, as the review's other pages give it.
            x = min(max((move + 0.5) * step, _BADGE), _PLOT - _BADGE)
            slip = column.mark == "slip"
            y = _LABEL + _BADGE + 1 if slip else bottom - _BADGE - 1
            pen.disc(x, y, _BADGE + 1, PAPER if slip else RAIL)
            pen.disc(x, y, _BADGE - 1, ALARM if slip else PAPER)
            pen.text((x, y + 8), str(move + 1), 25, PAPER if slip else RAIL)


def _column(pen: Pen, column: Column, step: float, room: float) -> None:
    if column.height is None:
        pen.text((step / 2, -8), "?", 26, CHALK)
        return
    colour = ALARM if column.mark == "slip" else GOLD if column.height else CHALK
    pen.box((1, -max(4, column.height * room), step - 2, 0), colour)
