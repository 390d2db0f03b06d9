"""Round badges: a tick, a cross, or the number of a move."""

from collections.abc import Callable
from functools import cache

from PIL.Image import Dither, Image

from renderer.cards import HEIGHT
from renderer.palette import ALARM, GOLD, PAPER, RAIL, indexed
from renderer.pen import Pen


def draw_tick(pen: Pen) -> None:
    """Draw a tick on a disc of radius 21.5, around the pen's origin."""
    pen.disc(0, 0, 21.5, GOLD)
    pen.line([(-13, 0), (-4, 10), (13, -11)], RAIL, 7)


def draw_cross(pen: Pen) -> None:
    """Draw a cross on a disc of radius 21.5, around the pen's origin."""
    pen.disc(0, 0, 21.5, ALARM)
    for side in (-10, 10):
        pen.line([(-10, side), (10, -side)], PAPER, 7)


def _badge(size: tuple[int, int], draw: Callable[[Pen], None]) -> tuple[Image, Image]:
    """A badge and its mask, scaled to suit a card sprite of the given size."""
    radius = 24 if size[1] > HEIGHT else 17
    pen = Pen((2 * radius, 2 * radius), None).at(radius, radius, radius / 24)
    pen.disc(0, 0, 24, RAIL)
    draw(pen)
    drawn = pen.shrunk()
    return indexed(drawn.convert("RGB")), drawn.getchannel("A").convert("1", dither=Dither.NONE)


@cache
def cross(size: tuple[int, int]) -> tuple[Image, Image]:
    return _badge(size, draw_cross)


@cache
def tick(size: tuple[int, int]) -> tuple[Image, Image]:
    return _badge(size, draw_tick)


@cache
def move_number(size: tuple[int, int], number: int) -> tuple[Image, Image]:
    def draw(pen: Pen) -> None:
        height = 46 if number < 10 else 34
        pen.disc(0, 0, 21.5, GOLD)
        pen.text((0, height / 3), str(number), height, RAIL)

    return _badge(size, draw)
