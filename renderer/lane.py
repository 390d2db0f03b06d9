"""A bowling lane: the score sheet, the pins, and the three piles of balls."""

from functools import cache, lru_cache

from PIL.Image import Image

from renderer import sprites
from renderer.palette import (
    ALARM,
    BRONZE,
    CHALK,
    CREAM,
    FELT,
    GOLD,
    INK,
    PAPER,
    RAIL,
    SHADE,
    SUITS,
    ink,
    palette,
)
from renderer.pen import LARGE_ZOOM, Pen, curve, mirrored
from renderer.png import png
from renderer.scene import BallPile, FrameBox, LaneScene, Pin
from renderer.sprites import HEADER
from renderer.suits import pip

_WIDTH, _MARGIN, _GUTTER = 560, 20, 28
_FRAME, _PIN, _BALL = (104, 66), (108, 100), (172, 100)
_SHEET_TOP = HEADER + 10
_LANE_TOP = _SHEET_TOP + 2 * _FRAME[1] + 8
_BALLS_TOP = _LANE_TOP + 4 * _PIN[1] + 16
_SIZE = (_WIDTH, _BALLS_TOP + _BALL[1] + 14)
_DULL = (166, 166, 168)

_OUTLINE = mirrored(
    curve(
        (0, 1),
        (13, 1),
        (15, 14),
        (11, 25),
        (12, 33),
        (42, 38),
        (42, 66),
        (42, 80),
        (34, 92),
        (27, 98),
    )
)


def draw_lane(scene: LaneScene) -> bytes:
    image = _alley(scene.title).copy()
    for number, frame in enumerate(scene.frames):
        row, column = divmod(number, 5)
        image.paste(
            _frame(number + 1, frame), (_MARGIN + column * _FRAME[0], _SHEET_TOP + row * _FRAME[1])
        )
    if scene.banner:
        image.paste(_banner(*scene.banner), (_WIDTH // 2 - 200, _LANE_TOP + 110))
    for row, pins in enumerate(() if scene.banner else scene.pins):
        for column, pin in enumerate(pins):
            left = (_WIDTH - len(pins) * _PIN[0]) // 2 + column * _PIN[0]
            image.paste(_pin(pin), (left, _LANE_TOP + 4 + row * _PIN[1]))
    for column, pile in enumerate(scene.piles):
        image.paste(_ball(pile), (_MARGIN + 2 + column * _BALL[0], _BALLS_TOP))
    return png(image, palette(scene.look.high_contrast))


@cache
def _alley(title: str) -> Image:
    width, height = _WIDTH - 2 * _MARGIN, _BALLS_TOP - _LANE_TOP - 6
    pen = Pen((width, height), INK, LARGE_ZOOM)
    pen.box((_GUTTER, 0, width - _GUTTER, height), BRONZE)
    for side in (-1, 1):
        for step in range(3):  # The arrows that bowlers aim by.
            arrow = pen.at(width / 2 + side * (130 + 36 * step), height - 74 + 20 * step)
            arrow.shape([(0, -16), (9, 12), (-9, 12)], CREAM)
    image = sprites.table(_SIZE, title, "", None)
    image.paste(pen.sprite(), (_MARGIN, _LANE_TOP))
    return image


@lru_cache(1024)
def _frame(number: int, frame: FrameBox) -> Image:
    pen, (width, height) = Pen(_FRAME, FELT, zoom=1), _FRAME
    pen.box((1, 1, width - 2, height - 2), GOLD if frame.current else PAPER)
    pen.text((5, 22), str(number), 20, INK, "ls", "Semibold")
    boxes = 3 if number == 10 else 2
    for index in range(boxes):
        left, mark = width - 2 - 25 * (boxes - index), frame.marks[index : index + 1]
        pen.frame((left, 1, left + 26, 30), INK, 0, 1)
        pen.text((left + 13, 25), mark, 30, SUITS["H"] if mark in "X/" else INK)
    pen.text((width / 2, 60), frame.total, 35, INK)
    return pen.sprite()


@cache
def _pin(pin: Pin | None) -> Image:
    pen = Pen(_PIN, BRONZE).at(_PIN[0] / 2, 0)
    if pin is None:
        pen.disc(0, 74, 7, INK)
        return pen.sprite()
    pen.shape(_OUTLINE, PAPER if pin.in_reach else _DULL)
    pen.box((-12, 20, 12, 27), ALARM if pin.in_reach else INK)
    pen.line([*_OUTLINE, _OUTLINE[0]], INK, 2)
    wide = len(pin.face.rank) > 1
    pen.text((-13 if wide else -14, 83), pin.face.rank, 58, INK, within=50)
    pip(pen, pin.face.suit, 26 if wide else 20, 67, 24 if wide else 28, ink(pin.face.suit, False))
    return pen.sprite()


@cache
def _ball(pile: BallPile) -> Image:
    pen = Pen(_BALL, FELT).at(60, _BALL[1] / 2)
    if pile.top is None:
        pen.disc(0, 0, 46, SHADE)
        return pen.sprite()
    for behind in range(pile.cards - 1, -1, -1):
        pen.disc(15 * behind, 0, 49, CHALK)
        pen.disc(15 * behind, 0, 46, INK if behind or pile.top.suit == "S" else SUITS["H"])
    for x, y in ((-14, -33), (0, -37), (14, -33)):
        pen.disc(x, y, 4, PAPER)
    wide = len(pile.top.rank) > 1
    pen.text((-13, 22), pile.top.rank, 58, PAPER, within=52)
    pip(pen, pile.top.suit, 28 if wide else 21, 5, 24 if wide else 28, PAPER)
    return pen.sprite()


def _banner(words: str, score: str) -> Image:
    pen = Pen((400, 190), BRONZE, LARGE_ZOOM)
    pen.box((0, 0, 400, 190), GOLD, 24)
    pen.box((4, 4, 396, 186), RAIL, 20)
    pen.text((200, 56), words, 44, PAPER, within=370)
    pen.text((200, 160), score, 120, GOLD)
    return pen.sprite()
