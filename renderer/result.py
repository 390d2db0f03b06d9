"""A player's result at the Five, the daily set of puzzles: ticks, crosses and a few figures."""

from functools import cache

from PIL.Image import Image

from renderer import sprites
from renderer.badges import draw_cross, draw_tick
from renderer.palette import CHALK, FELT, GOLD, PAPER, RAIL, SHADE, palette
from renderer.pen import LARGE_ZOOM, Pen
from renderer.png import png
from renderer.scene import ResultCard
from renderer.sprites import HEADER

_SIZE, _PANEL = (640, 450), (480, 290)
_MARK, _TILE, _GAP = 96, 96, 10


def draw_result(card: ResultCard) -> bytes:
    """With every puzzle solved, the headline is on a plaque and confetti surrounds it."""
    (width, height), perfect = _PANEL, all(card.solved)
    pen = Pen(_PANEL, FELT, LARGE_ZOOM)
    if perfect:
        pen.box((0, 0, width, 80), GOLD, 20)
        pen.box((4, 4, width - 4, 76), RAIL, 16)
    pen.text((width / 2, 60), card.headline, 58, GOLD if perfect else PAPER, within=width - 30)
    step = (width + _GAP) / len(card.tiles)
    for number, tile in enumerate(card.tiles):
        box, inner = pen.at(number * step, height - _TILE), step - _GAP
        box.box((0, 0, inner, _TILE), SHADE, 12)
        box.text((inner / 2, 52), tile.value, 52, GOLD, within=inner - 12)
        box.text((inner / 2, 84), tile.label, 28, CHALK, weight="Bold", within=inner - 12)

    image = sprites.table(_SIZE, card.title, "", None)
    if perfect:
        sprites.scatter_confetti(image, (width - 10, height - 10))
    left, top = (_SIZE[0] - width) // 2, (_SIZE[1] + HEADER - height) // 2
    image.paste(pen.sprite(), (left, top))
    for number, solved in enumerate(card.solved):
        image.paste(_mark(solved), (left + number * _MARK, top + 88))
    return png(image, palette(card.look.high_contrast))


@cache
def _mark(solved: bool) -> Image:
    pen = Pen((_MARK, _MARK), FELT).at(_MARK / 2, _MARK / 2, 1.87)
    pen.disc(0, 0, 23.4, GOLD if solved else PAPER)
    (draw_tick if solved else draw_cross)(pen)
    return pen.sprite()
