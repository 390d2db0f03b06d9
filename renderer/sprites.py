"""The pieces of a board. Each is drawn once and cached, on the colour that will lie behind it."""

from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import cast

from PIL.Image import Image, Resampling, new

from renderer.badges import cross as cross
from renderer.badges import move_number as move_number
from renderer.badges import tick as tick
from renderer.cards import CORNER, HEIGHT, OUTLINE, WIDTH, face_down, face_up, loose
from renderer.courts import PORTRAITS
from renderer.palette import (
    ALARM,
    CHALK,
    CREAM,
    FELT,
    GOLD,
    INK,
    PAPER,
    RAIL,
    SHADE,
    Colour,
    dimming,
    indexed,
    ink,
)
from renderer.pen import LARGE_ZOOM, Pen
from renderer.scene import Face, Slot
from renderer.suits import pip

PAD = 6
"""The margin around a card, which holds its shadow or its halo."""
CELL = (WIDTH + 2 * PAD, HEIGHT + 2 * PAD)
SLOT = (CELL[0], 70)
HEADER = 54
MARGIN = 18
"""The felt between a table's edge and what lies on it."""

TOP = (80, 118)
"""The size of the sprite for an open pile's top card."""
EDGE = 38
"""The width of the strip that shows of a buried card."""
WIDE_EDGE = 58
"""The width of that strip on a board with at most two piles in a row."""
BAR = 40

WINS = {"won": "You won!", "shared": "All clear!", "solved": "Solved!"}
_BANNERS = {
    "stuck": ("No moves left", ALARM, PAPER),
    "resigned": ("You gave up", ALARM, PAPER),
    "missed": ("Missed", ALARM, PAPER),
}
_CORNER = 28


@cache
def _hand() -> Image:
    pen = Pen((460, 186), FELT, LARGE_ZOOM).at(230, 76)
    hand = [Face("J", "D"), Face("Q", "H"), Face("K", "C"), Face("A", "S")]
    for face, turn in zip(hand, (-1.5, -0.5, 0.5, 1.5), strict=True):
        pen.stamp(loose(face), turn * 98, turn**2 * 9, turn * 10)
    return pen.sprite()


@cache
def _confetto(suit: str, size: int, colour: Colour) -> Image:
    pen = Pen((size + 2, size + 2), FELT)
    pip(pen, suit, size / 2 + 1, size / 2 + 1, size, colour)
    return pen.sprite()


def scatter_confetti(image: Image, clear: tuple[int, int]) -> None:
    """Scatter confetti over a table, except in a box of size `clear` at the centre of the felt."""
    width, height, rng = image.width - 60, image.height - HEADER - 60, Random(11)
    columns, rows = width // 62, height // 62
    for column, row in product(range(columns), range(rows)):
        x = ((column + rng.uniform(0.25, 0.75)) / columns - 0.5) * width
        y = ((row + rng.uniform(0.25, 0.75)) / rows - 0.5) * height
        if abs(x) > clear[0] / 2 + 15 or abs(y) > clear[1] / 2 + 15:
            piece = _confetto(
                rng.choice("CSHD"), rng.choice((16, 22, 28)), rng.choice((GOLD, CHALK))
            )
            centre = (image.width / 2 + x, (image.height + HEADER) / 2 + y)
            image.paste(
                piece, (int(centre[0]) - piece.width // 2, int(centre[1]) - piece.width // 2)
            )


@lru_cache(16)
def _plaque(words: str) -> Image:
    pen = Pen((400, 100), FELT, LARGE_ZOOM)
    pen.box((0, 0, 400, 100), GOLD, 24)
    pen.box((4, 4, 396, 96), RAIL, 20)
    pen.text((200, 74), words, 76, GOLD, within=370)
    return pen.sprite()


@lru_cache(64)
def _header(width: int, title: str, rule: str, ending: str | None, banner: str) -> Image:
    pen = Pen((width, HEADER), RAIL, LARGE_ZOOM)
    if ending in _BANNERS:
        words, ground, colour = _BANNERS[ending]
        pen.box((8, 6, width - 8, HEADER - 5), ground, 14)
        pen.text((width / 2, 40), banner or words, 38, colour, within=width - 40)
    else:
        pen.text((24, 38), title, 32, GOLD, "ls", within=(width - 60) * (0.6 if rule else 1))
        pen.text((width - 24, 38), rule, 25, CHALK, "rs", "Bold", within=(width - 60) * 0.4)
    return pen.sprite()


@cache
def _felt() -> Image:
    """The smallest piece of felt with all four rounded corners, to cut a table's corners from."""
    pen = Pen((2 * _CORNER, 2 * _CORNER), RAIL)
    pen.box((8, 0, 2 * _CORNER - 8, 2 * _CORNER - 8), FELT, 18)
    return pen.sprite()


@lru_cache(4)  # Each table takes up to half a megabyte.
def _bare_table(size: tuple[int, int]) -> Image:
    (width, height), felt = size, _felt()
    image = new("P", size, cast(int, felt.getpixel((0, 0))))
    image.paste(cast(int, felt.getpixel((_CORNER, _CORNER))), (8, HEADER, width - 8, height - 8))
    for (x, left), (y, top) in product(
        ((0, 0), (_CORNER, width - _CORNER)), ((0, HEADER), (_CORNER, height - _CORNER))
    ):
        image.paste(felt.crop((x, y, x + _CORNER, y + _CORNER)), (left, top))
    return image


def table(
    size: tuple[int, int], title: str, rule: str, ending: str | None, banner: str = ""
) -> Image:
    """An empty table under its header, with confetti and a plaque if the game is won.

    The table is put together from cached pieces, since whole tables come in too many sizes and
    wordings to cache.
    """
    (width, height), image = size, _bare_table(size).copy()
    image.paste(_header(width, title, rule, ending, banner))
    if ending in WINS:
        middle = (height + HEADER) // 2
        scatter_confetti(image, (460, 290))
        image.paste(_hand(), (width // 2 - 230, middle - 150))
        image.paste(_plaque(banner or WINS[ending]), (width // 2 - 200, middle + 36))
    return image


def dimmed(sprite: Image) -> Image:
    return sprite.point(dimming())


def _star(pen: Pen) -> None:
    """The star on a fresh card, so that the card is marked by a shape as well as by a colour."""
    pen.disc(0, 0, 12, RAIL)
    pen.disc(0, 0, 10.5, GOLD)
    pen.shape([(0, -8), (2, -2), (8, 0), (2, 2), (0, 8), (-2, 2), (-8, 0), (-2, -2)], RAIL)


def _cell() -> Pen:
    return Pen(CELL, FELT).at(PAD, PAD)


@cache
def card(face: Face | None, fresh: bool, four_colours: bool) -> Image:
    pen = _cell()
    if face is None:
        pen.box(OUTLINE, SHADE, CORNER)
        return pen.sprite()
    if fresh:
        pen.box((-5, -5, WIDTH + 5, HEIGHT + 5), GOLD, CORNER + 5)
        pen.box((-1, -1, WIDTH + 1, HEIGHT + 1), RAIL, CORNER + 1)
    else:
        pen.box((0, 4, WIDTH, HEIGHT + 4), RAIL, CORNER)
    face_up(pen, face, four_colours)
    if fresh:
        _star(pen.at(WIDTH - 7, 7))
    return pen.sprite()


@cache
def pile_top(face: Face | None, fresh: bool, four_colours: bool) -> Image:
    """The top card of an open pile. It is smaller than usual, to leave room for buried cards."""
    pen, (width, height) = Pen(TOP, FELT).at(4, 6), (TOP[0] - 9, TOP[1] - 12)
    if face is None:
        pen.box((0, 0, width, height), SHADE, 9)
        return pen.sprite()
    if fresh:
        pen.box((-4, -6, width + 5, height + 6), GOLD, 13)
    pen.box((-1, -1, width + 1, height + (1 if fresh else 4)), RAIL, 10)
    pen.box((0, 0, width, height), CREAM if face.rank in PORTRAITS else PAPER, 9)
    colour = ink(face.suit, four_colours)
    pen.text((width / 2, 56), face.rank, 68, INK, within=width - 6)
    pip(pen, face.suit, width / 2 - 5 * fresh, 82, 34, colour)
    if fresh:
        _star(pen.at(width - 10, height - 10, 1.25))
    return pen.sprite()


@cache
def buried(face: Face, four_colours: bool, width: int = EDGE) -> Image:
    """The strip that shows of a buried card, with only its rank.

    A 10 is squeezed sideways to fit, because smaller type would be unreadable on a phone.
    """
    wide = max(width, 68 if len(face.rank) > 1 else 0)
    pen = Pen((wide, TOP[1]), FELT)
    pen.box(
        (4 * wide / width, 20, wide + 20, TOP[1] - 20), GOLD if face.rank in PORTRAITS else PAPER, 8
    )
    pen.text(
        (wide / 2 + 2 * wide / width, TOP[1] / 2 + 15),
        face.rank,
        37 if face.rank == "Q" else 44,
        INK,
    )
    return indexed(pen.shrunk().resize((width, TOP[1]), Resampling.BOX))


@cache
def widely_buried(face: Face, four_colours: bool) -> Image:
    pen, colour = Pen((WIDE_EDGE, CELL[1]), FELT), ink(face.suit, four_colours)
    pen.box((3, 20, WIDE_EDGE + 40, CELL[1] - 20), CREAM if face.rank in PORTRAITS else PAPER, 9)
    middle = (WIDE_EDGE + 2) / 2
    pen.text((middle, 70), face.rank, 56, colour, within=WIDE_EDGE - 10)
    pip(pen, face.suit, middle, 95, 28, colour)
    return pen.sprite()


@lru_cache(128)
def talon(count: int, label: str = "Talon") -> Image:
    pen = Pen((CELL[0], CELL[1] + 32), FELT).at(PAD, PAD)
    if count:
        for depth in range(min(count // 10, 3) * 3, 0, -3):
            pen.box((0, depth, WIDTH, HEIGHT + depth), PAPER, CORNER)
            pen.box((0, depth - 2, WIDTH, HEIGHT + depth - 2), RAIL, CORNER)
        face_down(pen, str(count))
    else:
        pen.box(OUTLINE, SHADE, CORNER)
        pen.text((WIDTH / 2, HEIGHT / 2 + 16), "0", 48, CHALK)
    pen.text((WIDTH / 2, HEIGHT + 33), label, 25, CHALK, weight="Bold", within=CELL[0])
    return pen.sprite()


@lru_cache(128)
def progress(cleared: int, goal: int, label: str = "Cleared", of_goal: str = "") -> Image:
    pen = Pen((CELL[0], CELL[0] + 28), FELT).at(CELL[0] / 2, CELL[0] / 2)
    pen.disc(0, 0, 56, RAIL)
    pen.arc(54, 1, SHADE, 10)
    if cleared:
        pen.arc(54, cleared / goal, GOLD, 10)
    pen.text((0, 7), str(cleared), 46, PAPER)
    pen.text((0, 28), of_goal or f"of {goal}", 21, CHALK, weight="Bold", within=76)
    pen.text((0, 81), label, 25, CHALK, weight="Bold", within=CELL[0])
    return pen.sprite()


@lru_cache(64)
def progress_bar(cleared: int, goal: int, width: int, words: str = "") -> Image:
    pen, length = Pen((width, BAR), FELT, zoom=1).at(PAD, 0), width - 230
    pen.box((0, 14, length, 30), SHADE, 8)
    if cleared:
        pen.box((0, 14, max(16, length * cleared / goal), 30), GOLD, 8)
    words = words or f"{cleared} of {goal} cleared"
    pen.text((width - 2 * PAD, 31), words, 28, PAPER, "rs", "Bold", within=210)
    return pen.sprite()


@cache
def slot(place: Slot, four_colours: bool) -> Image:
    pen = Pen(SLOT, FELT).at(PAD, PAD)
    height = SLOT[1] - 2 * PAD
    colour = ink(place.suit, four_colours) if place.filled else CHALK
    if place.filled:
        pen.box((0, 4, WIDTH, height + 4), RAIL, CORNER)
        pen.box((0, 0, WIDTH, height), CREAM, CORNER)
    else:
        pen.box((0, 0, WIDTH, height), SHADE, CORNER)
        pen.frame((0, 0, WIDTH, height), CHALK, CORNER, 1.5)
    pen.text((32 if place.suit else WIDTH / 2, 44), place.rank, 48, colour, within=WIDTH - 16)
    if place.suit:
        pip(pen, place.suit, 78, height / 2, 36, colour)
    return pen.sprite()


@cache
def reserve_label(label: str = "Reserve") -> Image:
    pen = Pen(SLOT, FELT)
    pen.text((PAD + 4, 43), label, 25, CHALK, "ls", "Bold", within=SLOT[0] - 12)
    return pen.sprite()
