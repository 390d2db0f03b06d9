"""The picture of a miss: the board before it, a key to its marks, and its dead end in a strip."""

from functools import cache, lru_cache
from math import atan2, ceil, cos, sin

from PIL.Image import Image

from renderer import sprites
from renderer.badges import alert, draw_alert, draw_cross, draw_tick
from renderer.board import Spread
from renderer.courts import PORTRAITS
from renderer.palette import CHALK, CREAM, FELT, GOLD, INK, PAPER, RAIL, ink, palette
from renderer.pen import LARGE_ZOOM, Pen, curve
from renderer.png import png
from renderer.scene import Face, MissLegend, MissScene
from renderer.sprites import CELL, MARGIN, SLOT, TOP
from renderer.suits import pip

_TALLEST = 1.4
"""The most height for each unit of width. Discord shrinks a picture that is taller than this."""
_WIDEST = 800
"""How far a table may be widened to make room for the strip. Its cards shrink on a phone."""
_KEY_ROW = 40
_HEADING, _ARROWS, _WORDS = 44, 46, 30
_MOST_ARROWS = 3
"""More arrows than this only tangle, so a larger circle has just the words under its cards."""
_NEEDED, _SLIVER = 48, 18
"""How much shows in the strip of a card that is waited for, and of one that only lies between."""
_WAITING, _BETWEEN_PILES = 116, 60
"""The least room for a waiting card with its words, and the gap between the strip's piles."""


def draw_miss(scene: MissScene) -> bytes:
    before, spread = scene.before, Spread(scene.before)
    places, strip_width = _places(scene)
    strip_top = spread.bottom + 2 * _KEY_ROW + 12
    strip_height = _HEADING + _headroom(scene) + TOP[1] + _WORDS
    strip_height += SLOT[1] if scene.slots else 0
    least = max(spread.width, strip_width) + 2 * MARGIN
    width = max(least, ceil((strip_top + strip_height + MARGIN) / _TALLEST))
    has_strip = width <= max(_WIDEST, spread.width + 2 * MARGIN)
    height = strip_top + (strip_height if has_strip else 0) + MARGIN
    if not has_strip:
        width = max(spread.width + 2 * MARGIN, ceil(height / _TALLEST))
    image = sprites.table((width, height), "", "", before.ending, before.legend.banner)
    key = _key(scene.legend, width - 2 * MARGIN, not has_strip)
    image.paste(key, (MARGIN, spread.bottom + 8))
    laid = spread.lay(image)
    if has_strip:
        _paste_strip(image, scene, places, ((width - strip_width) // 2, strip_top))
    for face in () if has_strip else _taking_part(scene):
        outline, mask = _outline(laid[face][1])
        image.paste(outline, laid[face][0], mask)
    for face in scene.robbed:
        (x, y), size = laid[face]
        badge, mask = alert()
        image.paste(badge, (x + 86, y + 2) if size == CELL else (x + 11, y + 107), mask)
    return png(image, palette(before.look.high_contrast))


def _taking_part(scene: MissScene) -> set[Face]:
    return {face for need in scene.needs for face in (need.card, *need.cards)}


def _places(scene: MissScene) -> tuple[dict[Face, tuple[int, int]], int]:
    """The left edge and the width of each card in the strip, and the width of them all."""
    waiting, places, x = {need.card for need in scene.needs}, {}, 0
    shown = _taking_part(scene)
    for pile in scene.circle:
        for index, face in enumerate(pile):
            if index and {face, pile[index - 1]} <= waiting:
                x += _WAITING - TOP[0]
            width = TOP[0] if face in waiting else _NEEDED if face in shown else _SLIVER
            places[face] = x, width
            x += width
        x += _BETWEEN_PILES
    return places, x - _BETWEEN_PILES + _WAITING - TOP[0]


def _headroom(scene: MissScene) -> int:
    return _ARROWS if _arrows(scene) else 10


def _arrows(scene: MissScene) -> list[tuple[Face, Face]]:
    """Pairs of a waiting card and the topmost card that it needs in each pile."""
    arrows = [
        (card, needed[-1])
        for card, cards, _ in scene.needs
        for pile in scene.circle
        if (needed := [face for face in pile if face in cards])
    ]
    return arrows if len(arrows) <= _MOST_ARROWS else []


def _paste_strip(
    image: Image, scene: MissScene, places: dict[Face, tuple[int, int]], at: tuple[int, int]
) -> None:
    (left, top), four_colours = at, scene.before.look.four_colours
    image.paste(_heading(scene.legend.dead_end, image.width), (0, top))
    middles = {face: left + x + width // 2 for face, (x, width) in places.items()}
    words = {need.card: need.words for need in scene.needs}
    cards_top = top + _HEADING + _headroom(scene)
    for face, (x, width) in places.items():
        if face in words:
            image.paste(sprites.pile_top(face, False, four_colours), (left + x, cards_top))
            under = (middles[face] - _WAITING // 2, cards_top + TOP[1])
            image.paste(_words(words[face]), under)
        else:
            edge = _needed(face, four_colours) if width == _NEEDED else _sliver()
            image.paste(edge, (left + x, cards_top))
    below = cards_top + TOP[1] + _WORDS
    row = [sprites.slot(place, four_colours) for place in scene.slots]
    row += [sprites.reserve_label(scene.before.legend.reserve)] if row else []
    for column, sprite in enumerate(row):
        image.paste(sprite, (MARGIN + column * SLOT[0], below))
    arrows = Pen((image.width, _ARROWS + 22), None, LARGE_ZOOM)
    for card, needed in _arrows(scene):
        tip = (middles[needed], _ARROWS + (4 if needed in words else 18))
        _arrow(arrows, (middles[card] + 8, _ARROWS + 4), tip)
    drawn, mask = arrows.sprite_and_mask()
    image.paste(drawn, (0, top + _HEADING), mask)


def _arrow(pen: Pen, start: tuple[int, int], tip: tuple[int, int]) -> None:
    """An arch from one card to another. Longer arches are higher, so that they can nest."""
    span = tip[0] - start[0]
    height = start[1] - min(60, 26 + abs(span) / 9)
    path = curve(start, (start[0] + span / 8, height), (tip[0] - span / 12, height), tip)
    pen.line(path[:-1], GOLD, 5)
    angle = atan2(path[-3][1] - tip[1], path[-3][0] - tip[0])
    wings = [(tip[0] + 21 * cos(angle + by), tip[1] + 21 * sin(angle + by)) for by in (-0.5, 0.5)]
    pen.shape([tip, *wings], GOLD)


@cache
def _outline(size: tuple[int, int]) -> tuple[Image, Image]:
    pen, inset = Pen(size, None), 0 if size == CELL else 14
    pen.frame((0, inset, size[0], size[1] - inset), GOLD, 12, 8)
    return pen.sprite_and_mask()


@cache
def _needed(face: Face, four_colours: bool) -> Image:
    """The edge that shows of a card under another in the strip."""
    pen, middle = Pen((_NEEDED, TOP[1]), FELT), _NEEDED / 2 + 2
    pen.box((3, 18, _NEEDED + 20, TOP[1] - 18), CREAM if face.rank in PORTRAITS else PAPER, 8)
    pen.text((middle, 59), face.rank, 46, INK, within=_NEEDED - 8)
    pip(pen, face.suit, middle, 80, 24, ink(face.suit, four_colours))
    return pen.sprite()


@cache
def _sliver() -> Image:
    pen = Pen((_SLIVER, TOP[1]), FELT)
    pen.box((3, 18, _SLIVER + 20, TOP[1] - 18), CHALK, 8)
    return pen.sprite()


@lru_cache(32)
def _words(words: str) -> Image:
    pen = Pen((_WAITING, _WORDS), FELT, zoom=1)
    pen.text((_WAITING / 2, 23), words, 28, PAPER, weight="Bold", within=_WAITING)
    return pen.sprite()


@lru_cache(16)
def _heading(words: str, width: int) -> Image:
    pen = Pen((width, _HEADING), RAIL, zoom=1)
    pen.text((MARGIN + 6, 32), words, 30, GOLD, "ls", within=width - 3 * MARGIN)
    return pen.sprite()


@lru_cache(16)
def _key(legend: MissLegend, width: int, outlines: bool) -> Image:
    """What each mark on the board means, in rows of two."""

    def draw_outline(pen: Pen) -> None:
        pen.box((-18, -23, 18, 23), GOLD, 8)
        pen.box((-11, -16, 11, 16), PAPER, 3)

    marks = [(draw_cross, legend.crossed), (draw_tick, legend.ticked), (draw_alert, legend.robbed)]
    marks += [(draw_outline, legend.dead_end)] * outlines
    pen = Pen((width, _KEY_ROW * ceil(len(marks) / 2)), FELT, LARGE_ZOOM)
    for index, (draw, words) in enumerate(marks):
        x, y = index % 2 * width / 2, (index // 2 + 0.5) * _KEY_ROW
        draw(pen.at(x + 22, y, 0.75))
        pen.text((x + 46, y + 9), words, 27, PAPER, "ls", "Bold", within=width / 2 - 50)
    return pen.sprite()
