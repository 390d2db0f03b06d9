"""The colours, and the one palette that all sprites share.

A picture on a palette is a third of the bytes of an RGB one, and sprites that share the palette
can be pasted without any conversion. Smooth edges come from ramps between the colours that meet.
"""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FELT = (20, 100, 72)
SHADE = (12, 80, 56)
RAIL = (8, 44, 36)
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

_HIGH_CONTRAST = {
    FELT: (0, 0, 0),
    SHADE: (60, 60, 60),
    RAIL: (24, 24, 24),
    CHALK: (255, 255, 255),
    PAPER: (255, 255, 255),
    CREAM: (255, 255, 255),
    GOLD: (255, 224, 0),
    ALARM: (160, 0, 0),
    INK: (0, 0, 0),
    SUITS["C"]: (0, 96, 24),
    SUITS["H"]: (176, 0, 0),
    SUITS["D"]: (0, 48, 192),
}


def ink(suit: str, four_colours: bool) -> Colour:
    return SUITS[suit if four_colours else "H" if suit in "HD" else "S"]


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
        (BRONZE, INK, 5),
        (BRONZE, PAPER, 3),
        (FELT, INK, 3),
        (ALARM, PAPER, 7),
        (ALARM, RAIL, 3),
        (SKIN, INK, 5),
        (SKIN, PAPER, 1),
        (GOLD, PAPER, 3),
        (FELT, RAIL, 3),
    ]


def _blend(a: Colour, b: Colour, share: float) -> bytes:
    return bytes(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


@cache
def palette(high_contrast: bool = False) -> bytes:
    """The normal or the high-contrast palette, as RGB bytes.

    The two have matching entries in the same order, so one set of sprites serves both.
    """
    swap = _HIGH_CONTRAST if high_contrast else {}
    entries = {
        _blend(a, b, share): _blend(swap.get(a, a), swap.get(b, b), share)
        for a, b, steps in _ramps()
        for share in (step / (steps + 1) for step in range(steps + 2))
    }
    return b"".join(entries.values())


def indexed(image: Image.Image) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(palette())
    return image.quantize(palette=holder, dither=Image.Dither.NONE)


@cache
def dimming() -> list[int]:
    """A table that dims a sprite: for each palette index, the index that it fades to.

    Light colours fade to pale felt, and dark colours to the felt's shade.
    """
    colours = list(zip(*[iter(palette())] * 3, strict=True))
    steps = [SHADE, FELT, *(tuple(_blend(FELT, PAPER, step / 8)) for step in (1, 2, 2))]
    faded = [each if each in (FELT, SHADE) else steps[min(each[:2]) * 5 // 256] for each in colours]
    return [*map(colours.index, faded), *[0] * (256 - len(faded))]
