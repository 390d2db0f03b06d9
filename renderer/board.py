"""Laying the sprites out on the table."""

from PIL.Image import Image

from renderer import sprites
from renderer.palette import palette
from renderer.png import png
from renderer.scene import Scene
from renderer.sprites import BAR, CELL, EDGE, HEADER, SLOT

_MARGIN = 18
_GUTTER = 14
"""Between piles, and between the board and the column that holds the talon."""
_TOP = HEADER + 10
_PROGRESS_TOP = _TOP + CELL[1] + 52
_SIDE_HEIGHT = 340


def draw_board(scene: Scene) -> bytes:
    cell_width = CELL[0] + (EDGE * scene.most_buried + _GUTTER if scene.most_buried else 0)
    width, cards_height = cell_width * len(scene.rows[0]), CELL[1] * len(scene.rows)
    side, below = _MARGIN + width + _GUTTER, _TOP + max(cards_height, _SIDE_HEIGHT)
    if scene.talon is None:
        size = (width + 2 * _MARGIN, below + BAR + _MARGIN)
    else:
        size = (side + CELL[0] + _MARGIN, below + (SLOT[1] if scene.slots else 0) + _MARGIN)
    words = scene.legend
    image = sprites.table(size, scene.title, scene.rule, scene.ending, words.banner).copy()

    if scene.ending not in sprites.WINS:
        _paste_cards(image, scene, cell_width, top=(_TOP + below - cards_height) // 2)
        _paste_reserve(image, scene, top=below)
        if scene.talon is None:
            bar = sprites.progress_bar(scene.cleared, scene.goal, width, words.progress)
            image.paste(bar, (_MARGIN, below))
        else:
            image.paste(sprites.talon(scene.talon, words.talon), (side, _TOP))
            ring = sprites.progress(scene.cleared, scene.goal, words.cleared, words.of_goal)
            image.paste(ring, (side, _PROGRESS_TOP))
    return png(image, palette(scene.look.high_contrast))


def _paste_cards(image: Image, scene: Scene, cell_width: int, top: int) -> None:
    four_colours = scene.look.four_colours
    for row, piles in enumerate(scene.rows):
        for column, pile in enumerate(piles, start=1):
            x, y = _MARGIN + column * cell_width - CELL[0], top + row * CELL[1]
            face = pile[-1] if pile else None
            image.paste(sprites.card(face, face in scene.fresh, four_colours), (x, y))
            for depth, under in enumerate(pile[-2::-1], start=1):
                image.paste(sprites.buried(under, four_colours), (x - depth * EDGE, y))


def _paste_reserve(image: Image, scene: Scene, top: int) -> None:
    if slots := [sprites.slot(place, scene.look.four_colours) for place in scene.slots]:
        for column, piece in enumerate([*slots, sprites.reserve_label(scene.legend.reserve)]):
            image.paste(piece, (_MARGIN + column * SLOT[0], top))
