"""The art of one card, face up or face down, with the origin at its top left corner."""

from itertools import product

from renderer.courts import PORTRAITS
from renderer.palette import BACK, CREAM, GOLD, INK, PAPER, ink
from renderer.pen import LARGE_ZOOM, Pen, mirrored
from renderer.scene import Face
from renderer.suits import pip

WIDTH, HEIGHT, CORNER = 106, 128, 11
OUTLINE = (0, 0, WIDTH, HEIGHT)


def face_up(pen: Pen, face: Face, four_colours: bool = True) -> None:
    colour = ink(face.suit, four_colours)
    if portrait := PORTRAITS.get(face.rank):
        pen.box(OUTLINE, CREAM, CORNER)
        portrait(pen.at(73, 78, 0.96), colour)
        pen.text((7, 48), face.rank, 60, colour, "ls")
        pip(pen, face.suit, 24, 85, 37, colour)
    else:
        pen.box(OUTLINE, PAPER, CORNER)
        pen.text((8, 56), face.rank, 72, colour, "ls")
        pip(pen, face.suit, 70, 92, 56, colour)


def face_down(pen: Pen, mark: str = "11") -> None:
    pen.box(OUTLINE, PAPER, CORNER)
    pen.box((5, 5, WIDTH - 5, HEIGHT - 5), BACK, CORNER - 4)
    pen.frame((10, 10, WIDTH - 10, HEIGHT - 10), GOLD, 4, 1.4)
    centre = pen.at(WIDTH / 2, HEIGHT / 2)
    for x, y in product((-31, 31), (-42, 42)):
        centre.at(x, y).shape(mirrored([(0, -7), (5, 0), (0, 7)]), GOLD)
    centre.shape(mirrored([(0, -50), (20, 0), (0, 50)]), GOLD)
    centre.disc(0, 0, 37, GOLD)
    centre.disc(0, 0, 34.5, BACK)
    centre.text((0, 16), mark, 48, PAPER)


def loose(face: Face | None, mark: str = "11") -> Pen:
    """A card on a sheet of its own, to be stamped at an angle. With no face it lies face down."""
    sheet = Pen((WIDTH + 4, HEIGHT + 4), None, LARGE_ZOOM)
    sheet.box((0, 0, WIDTH + 4, HEIGHT + 4), INK, CORNER + 2)
    if face:
        face_up(sheet.at(2, 2), face)
    else:
        face_down(sheet.at(2, 2), mark)
    return sheet
