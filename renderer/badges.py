"""Round badges: a tick, a cross, an exclamation mark, or the number of a move."""

from collections.abc import Callable
from functools import cache

from PIL.Image import Image

from renderer.cards import HEIGHT
from renderer.palette import ALARM, GOLD, PAPER, RAIL, SUITS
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


def draw_alert(pen: Pen) -> None:
    """Draw an exclamation mark on a disc of radius 21.5, around the pen's origin."""
    pen.disc(0, 0, 21.5, SUITS["D"])
    pen.line([(0, -15), (0, 4)], PAPER, 8)
    pen.disc(0, 12, 4.5, PAPER)


def _radius(size: tuple[int, int]) -> int:
    """The radius of badge that suits a card sprite of the given size."""
    return 24 if size[1] > HEIGHT else 17


def _badge(radius: int, draw: Callable[[Pen], None]) -> tuple[Image, Image]:
    pen = Pen((2 * radius, 2 * radius), None).at(radius, radius, radius / 24)
    pen.disc(0, 0, 24, RAIL)
    draw(pen)
    return pen.sprite_and_mask()


@cache
def cross(size: tuple[int, int]) -> tuple[Image, Image]:
    return _badge(_radius(size), draw_cross)


@cache
def tick(size: tuple[int, int]) -> tuple[Image, Image]:
    return _badge(_radius(size), draw_tick)


@cache
def alert() -> tuple[Image, Image]:
    return _badge(19, draw_alert)


@cache
def move_number(size: tuple[int, int], number: int) -> tuple[Image, Image]:
    def draw(pen: Pen) -> None:
        height = 46 if number < 10 else 34
        pen.disc(0, 0, 21.5, GOLD)
        pen.text((0, height / 3), str(number), height, RAIL)

    return _badge(_radius(size), draw)
