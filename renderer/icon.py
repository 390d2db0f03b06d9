"""The application's icon. Discord crops it to a circle, so its corners hold nothing."""

from renderer.cards import loose
from renderer.palette import FELT, palette
from renderer.pen import LARGE_ZOOM, Pen
from renderer.png import png
from renderer.scene import Face

_SIDE = 256


def draw_icon() -> bytes:
    """Two cards that add up to 11."""
    pen = Pen((_SIDE, _SIDE), FELT, LARGE_ZOOM)
    pen.stamp(loose(Face("5", "S")), 88, 128, -10)
    pen.stamp(loose(Face("6", "H")), 168, 128, 10)
    return png(pen.sprite(), palette())
