"""The four suit signs, shaped so that they can be told apart without their colours."""

from renderer.palette import Colour
from renderer.pen import Pen, curve, mirrored

# These are the right halves of the outlines. A whole sign spans about -50 to 50 each way.
_HEART = curve((0, -24), (6, -54), (50, -54), (50, -17), (50, 10), (16, 26), (0, 50))
_SPADE = curve((0, -52), (14, -28), (47, -16), (47, 10), (47, 36), (12, 40), (0, 14))
_DIAMOND = curve((0, -52), (12, -32), (26, -15), (42, 0), (26, 15), (12, 32), (0, 52))
_STEM = curve((3, 0), (3, 28), (8, 42), (20, 50))
_OUTLINES = {"C": [_STEM], "S": [_SPADE, _STEM], "H": [_HEART], "D": [_DIAMOND]}
_CLUB_LEAVES = ((0, -27, 23), (-27, 11, 23), (27, 11, 23), (0, 2, 12))


def pip(pen: Pen, suit: str, x: float, y: float, size: float, colour: Colour) -> None:
    pen = pen.at(x, y, size / 100)
    for half in _OUTLINES[suit]:
        pen.shape(mirrored(half), colour)
    if suit == "C":
        for leaf in _CLUB_LEAVES:
            pen.disc(*leaf, colour)
