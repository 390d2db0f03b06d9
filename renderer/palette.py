"""The colours, and the one palette that all sprites share.

A picture on a palette is a third of the bytes of an RGB one, and sprites that share the palette
can be pasted without any conversion. Smooth edges come from ramps between the colours that meet.
"""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FELT = (20, 100, 70)
SHADE = (12, 76, 54)
RAIL = (8, 44, 34)
CHALK = (160, 208, 184)
PAPER = (252, 252, 248)
CREAM = (252, 236, 196)
SKIN = (248, 204, 164)
GOLD = (252, 196, 56)
BRONZE = (180, 116, 24)
BACK = (136, 24, 48)
ALARM = (188, 44, 40)
INK = (24, 24, 36)
SUITS = {"C": (16, 124, 52), "S": INK, "H": (212, 24, 40), "D": (20, 88, 212)}


def _ramps() -> list[tuple[Colour, Colour, int]]:
    """Pairs of colours that meet, and how many steps lie between them."""
    return [
        *((PAPER, suit, 7) for suit in SUITS.values()),
        *((CREAM, suit, 7) for suit in SUITS.values()),
        *((GOLD, suit, 3) for suit in SUITS.values()),
        *((FELT, other, 7) for other in (PAPER, GOLD, CHALK)),
        *((RAIL, other, 7) for other in (PAPER, GOLD, CHALK)),
        *((SHADE, other, 5) for other in (PAPER, GOLD, CHALK)),
        *((BACK, other, 5) for other in (PAPER, GOLD)),
        *((BRONZE, other, 3) for other in (CREAM, GOLD, SKIN)),
        (ALARM, PAPER, 7),
        (ALARM, RAIL, 3),
        (SKIN, INK, 5),
        (SKIN, PAPER, 1),
        (GOLD, PAPER, 3),
        (FELT, RAIL, 3),
    ]


@cache
def _palette() -> Image.Image:
    colours = dict.fromkeys(
        tuple(round(x + (y - x) * step / (steps + 1)) for x, y in zip(a, b, strict=True))
        for a, b, steps in _ramps()
        for step in range(steps + 2)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)
