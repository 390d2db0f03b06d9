"""Laying the sprites out on the table."""

from renderer import sprites
from renderer.png import png
from renderer.scene import Scene
from renderer.sprites import CELL, HEADER, SLOT

_MARGIN = 18
_GUTTER = 14
"""Between the board and the column that holds the talon."""
_TOP = HEADER + 10


def draw_board(scene: Scene) -> bytes:
    board = (CELL[0] * len(scene.rows[0]), CELL[1] * len(scene.rows))
    side, below = _MARGIN + board[0] + _GUTTER, _TOP + board[1]
    size = (side + CELL[0] + _MARGIN, below + (SLOT[1] if scene.slots else 0) + _MARGIN)
    image = sprites.table(size, scene.title, scene.rule, scene.ending).copy()

    if scene.ending == "won":
        return png(image)

    for y, row in enumerate(scene.rows):
        for x, face in enumerate(row):
            corner = (_MARGIN + x * CELL[0], _TOP + y * CELL[1])
            image.paste(sprites.card(face, face in scene.fresh), corner)

    image.paste(sprites.talon(scene.talon), (side, _TOP))
    image.paste(sprites.progress(scene.cleared, scene.goal), (side, _TOP + CELL[1] + 56))

    if scene.slots:
        pieces = [*map(sprites.slot, scene.slots), sprites.reserve_label()]
        for x, piece in enumerate(pieces):
            image.paste(piece, (_MARGIN + x * SLOT[0], below))
    return png(image)
