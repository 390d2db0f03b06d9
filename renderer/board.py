"""Laying the sprites out on the table."""

from itertools import product

from PIL.Image import Image

from renderer import sprites
from renderer.palette import palette
from renderer.png import png
from renderer.scene import Face, Scene
from renderer.sprites import BAR, CELL, HEADER, SLOT, TOP

_MARGIN = 18
_GUTTER = 14
"""Between the board and the column that holds the talon. Piles are twice as far apart."""
_TOP = HEADER + 10
_PROGRESS_TOP = _TOP + CELL[1] + 52
_SIDE_HEIGHT = 340
_SPREAD = 160
_PILE = _SPREAD + TOP[0] + 2 * _GUTTER


def draw_board(scene: Scene) -> bytes:
    image = _open_piles(scene) if scene.talon is None else _with_a_talon(scene, scene.talon)
    return png(image, palette(scene.look.high_contrast))


def draw_cards_ahead() -> None:
    """In the usual look, so that the first boards are as quick as later ones."""
    faces = product([*"A23456789JQK", "10"], "CSHD", (False, True))
    for rank, suit, fresh in faces:
        sprites.card(Face(rank, suit), fresh, True)


def _table(scene: Scene, width: int, height: int) -> Image:
    size = (width + 2 * _MARGIN, height + _MARGIN)
    return sprites.table(size, scene.title, scene.rule, scene.ending, scene.legend.banner).copy()


def _with_a_talon(scene: Scene, talon: int) -> Image:
    width, height = CELL[0] * len(scene.rows[0]) + _GUTTER, CELL[1] * len(scene.rows)
    side, below, words = _MARGIN + width, _TOP + max(height, _SIDE_HEIGHT), scene.legend
    image = _table(scene, width + CELL[0], below + (SLOT[1] if scene.slots else 0))
    if scene.ending in sprites.WINS:
        return image
    for row, piles in enumerate(scene.rows):
        for column, pile in enumerate(piles):
            face = pile[-1] if pile else None
            card = sprites.card(face, face in scene.fresh, scene.look.four_colours)
            image.paste(
                card, (_MARGIN + column * CELL[0], (_TOP + below - height) // 2 + row * CELL[1])
            )
    _paste_reserve(image, scene, top=below)
    image.paste(sprites.talon(talon, words.talon), (side, _TOP))
    ring = sprites.progress(scene.cleared, scene.goal, words.cleared, words.of_goal)
    image.paste(ring, (side, _PROGRESS_TOP))
    return image


def _open_piles(scene: Scene) -> Image:
    """Each pile is spread to the left of its top card."""
    edge, four_colours = _SPREAD // scene.most_buried, scene.look.four_colours
    width, below = _PILE * len(scene.rows[0]) - 2 * _GUTTER, _TOP + TOP[1] * len(scene.rows)
    bar_top = below + (SLOT[1] if scene.slots else 0)
    image = _table(scene, width, bar_top + BAR)
    if scene.ending in sprites.WINS:
        return image
    for row, piles in enumerate(scene.rows):
        for column, pile in enumerate(piles):
            x, y = _MARGIN + column * _PILE + _SPREAD, _TOP + row * TOP[1]
            face = pile[-1] if pile else None
            image.paste(sprites.pile_top(face, face in scene.fresh, four_colours), (x, y))
            for depth, under in enumerate(pile[-2::-1], start=1):
                image.paste(sprites.buried(under, four_colours, edge), (x - depth * edge, y))
    _paste_reserve(image, scene, top=below)
    bar = sprites.progress_bar(scene.cleared, scene.goal, width, scene.legend.progress)
    image.paste(bar, (_MARGIN, bar_top))
    return image


def _paste_reserve(image: Image, scene: Scene, top: int) -> None:
    if slots := [sprites.slot(place, scene.look.four_colours) for place in scene.slots]:
        for column, piece in enumerate([*slots, sprites.reserve_label(scene.legend.reserve)]):
            image.paste(piece, (_MARGIN + column * SLOT[0], top))
