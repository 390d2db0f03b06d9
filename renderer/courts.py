"""Portraits of the jack, queen and king, with the origin between the eyes."""

from collections.abc import Callable

from renderer.palette import BRONZE, GOLD, INK, PAPER, SKIN, SUITS, Colour
from renderer.pen import Pen, Point, curve, mirrored

_SHOULDERS = [*curve((0, 18), (20, 18), (31, 26), (31, 48)), (0, 48)]
_HEAD = [(0, -14), *curve((14, -14), (16, 8), (11, 20), (0, 20))]


def _head(pen: Pen) -> None:
    pen.shape(mirrored(_HEAD), SKIN)
    for side in (-1, 1):
        pen.disc(6 * side, 0, 1.9, INK)


def _gilded(pen: Pen, outline: list[Point]) -> None:
    pen.shape(outline, GOLD)
    pen.line([*outline, *outline[:2]], BRONZE, 1.3)


def _jack(pen: Pen, livery: Colour) -> None:
    pen.shape(mirrored([*curve((14, -14), (21, -4), (22, 8), (19, 15)), (0, 15)]), BRONZE)
    pen.shape(mirrored(_SHOULDERS), livery)
    pen.shape(mirrored([(0, 18), (14, 19), (17, 29), (6, 31), (0, 24)]), PAPER)
    for y in (35, 43):
        pen.disc(0, y, 2.6, GOLD)
    _head(pen)
    pen.line(curve((-4, 10), (-2, 13), (2, 13), (5, 9)), INK, 1.4)
    _gilded(pen, curve((6, -20), (4, -36), (16, -44), (27, -43), (27, -32), (22, -22), (6, -20)))
    cap = curve((-17, -10), (-32, -22), (-12, -32), (2, -29), (20, -28), (25, -18), (17, -10))
    pen.shape(cap, livery)
    pen.box((-18, -14, 18, -8), GOLD, 3)


def _queen(pen: Pen, livery: Colour) -> None:
    pen.shape(mirrored([*curve((0, -20), (28, -22), (18, 6), (27, 30)), (0, 30)]), BRONZE)
    pen.shape(mirrored([(x * 0.95, max(y, 24)) for x, y in _SHOULDERS]), livery)
    pen.shape(mirrored([(5, 16), (6, 23), *curve((14, 25), (12, 33), (5, 37), (0, 38))]), SKIN)
    pen.disc(0, 38, 4, GOLD)
    _head(pen)
    for side in (-1, 1):
        fringe = curve((0, -13), (4 * side, -6), (10 * side, -5), (16 * side, 0))
        pen.shape([*fringe, (16 * side, -15)], BRONZE)
    lips = curve((0, 10), (2, 8), (3, 10), (5, 11), (3, 14), (1, 14), (0, 14))
    pen.shape(mirrored(lips), SUITS["H"])
    _gilded(pen, mirrored([(0, -33), (6, -22), (16, -28), (13, -13), (0, -15)]))
    for x, y in ((-16, -29), (0, -35), (16, -29)):
        pen.disc(x, y, 3.4, livery)


def _king(pen: Pen, livery: Colour) -> None:
    pen.shape(mirrored([*curve((15, -12), (22, -2), (23, 10), (20, 20)), (0, 20)]), INK)
    pen.shape(mirrored(_SHOULDERS), livery)
    for side in (-1, 1):
        pen.line([(17 * side, 21), (9 * side, 47)], GOLD, 6)
    _head(pen)
    beard = [*curve((0, 6), (6, 4), (11, 8), (16, 2)), *curve((16, 2), (18, 20), (9, 30), (0, 36))]
    pen.shape(mirrored(beard), PAPER)
    moustache = curve((0, 7), (5, 3), (8, 11), (14, 7), (12, 16), (4, 15), (0, 11))
    pen.shape(mirrored(moustache), INK)
    pen.shape(mirrored(curve((0, -34), (12, -36), (20, -30), (15, -16))), livery)
    _gilded(pen, mirrored([(0, -36), (9, -21), (23, -33), (18, -8), (0, -8)]))
    pen.box((-1.8, -46, 1.8, -35), BRONZE)
    pen.box((-5.5, -43, 5.5, -39.5), BRONZE)
    for x in (-10, 0, 10):
        pen.disc(x, -14, 2.6, livery)


PORTRAITS: dict[str, Callable[[Pen, Colour], None]] = {"J": _jack, "Q": _queen, "K": _king}
