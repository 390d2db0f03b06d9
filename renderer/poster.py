"""The picture on the daily post. Its cards lie face down."""

from functools import cache

from PIL.Image import Image

from renderer import sprites
from renderer.cards import loose
from renderer.palette import CHALK, FELT, GOLD, PAPER, palette
from renderer.pen import LARGE_ZOOM, Pen
from renderer.png import png
from renderer.scene import Poster

_SIZE = (760, 300)


@cache
def _fan() -> Image:
    pen = Pen((380, 200), FELT, LARGE_ZOOM)
    for turn in (-2, -1, 0, 1, 2):
        pen.stamp(
            loose(None, "11" if turn == 2 else ""), 190 + turn * 54, 88 + turn**2 * 6, turn * 11
        )
    return pen.sprite()


def draw_poster(poster: Poster) -> bytes:
    pen = Pen((330, 200), FELT, zoom=1)
    pen.text((0, 66), f"#{poster.number}", 84, GOLD, "ls", within=330)
    pen.text((4, 116), poster.title, 48, PAPER, "ls", within=326)
    pen.text((4, 156), poster.stakes, 36, GOLD, "ls", within=326)
    pen.text((4, 192), poster.date, 30, CHALK, "ls", "Bold", within=326)
    image = sprites.table(_SIZE, poster.heading, poster.motto, None)
    image.paste(pen.sprite(), (34, 72))
    image.paste(_fan(), (364, 74))
    return png(image, palette())
