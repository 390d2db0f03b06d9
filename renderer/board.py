"""Laying the sprites out on the table."""

from collections.abc import Callable
from functools import partial
from itertools import product

from PIL.Image import Image

from renderer import sprites
from renderer.badges import cross, move_number, tick
from renderer.palette import palette
from renderer.png import png
from renderer.scene import Face, Scene
from renderer.sprites import BAR, CELL, HEADER, MARGIN, SLOT, TOP, WIDE_EDGE

_GUTTER = 14
"""The gap between the board and the talon's column. Open piles are twice as far apart."""
_TOP = HEADER + 10
_PROGRESS_TOP = _TOP + CELL[1] + 52
_SIDE_HEIGHT = 340
_SPREAD = 160
_NARROWEST = 500
_FOR_BADGES = 34
"""Extra space between rows when moves are numbered, so that each number clearly belongs to the card
above it.
"""

_Laid = dict[Face | None, tuple[tuple[int, int], tuple[int, int]]]
"""For each card on the table, the corner and the size of its sprite."""


def draw_board(scene: Scene) -> bytes:
    image = _open_piles(scene) if scene.talon is None else _with_a_talon(scene, scene.talon)
    return png(image, palette(scene.look.high_contrast))


def draw_cards_ahead() -> None:
    """Draw and cache every card in the default look, so the first boards are as quick as any."""
    faces = product([*"A23456789JQK", "10"], "CSHD", (False, True))
    for rank, suit, fresh in faces:
        sprites.card(Face(rank, suit), fresh, True)


def _table(scene: Scene, width: int, height: int) -> Image:
    size = (width + 2 * MARGIN, height + MARGIN)
    return sprites.table(size, scene.title, scene.rule, scene.ending, scene.legend.banner)


def _with_a_talon(scene: Scene, talon: int) -> Image:
    width, height = CELL[0] * len(scene.rows[0]) + _GUTTER, CELL[1] * len(scene.rows)
    side, below, words = MARGIN + width, _TOP + max(height, _SIDE_HEIGHT), scene.legend
    image = _table(scene, width + CELL[0], below + (SLOT[1] if scene.slots else 0))
    if scene.ending in sprites.WINS:
        return image
    laid: _Laid = {}
    for row, piles in enumerate(scene.rows):
        for column, pile in enumerate(piles):
            face = pile[-1] if pile else None
            card = sprites.card(face, face in scene.fresh, scene.look.four_colours)
            at = (MARGIN + column * CELL[0], (_TOP + below - height) // 2 + row * CELL[1])
            laid |= _paste(image, scene, face, card, at)
    _paste_reserve(image, scene, top=below)
    image.paste(sprites.talon(talon, words.talon), (side, _TOP))
    ring = sprites.progress(scene.cleared, scene.goal, words.cleared, words.of_goal)
    image.paste(ring, (side, _PROGRESS_TOP))
    _paste_badges(image, scene, laid)
    return image


def _open_piles(scene: Scene) -> Image:
    spread = Spread(scene)
    image = _table(scene, spread.width, spread.bottom + BAR)
    if scene.ending not in sprites.WINS:
        spread.lay(image)
        bar = sprites.progress_bar(scene.cleared, scene.goal, spread.width, scene.legend.progress)
        image.paste(bar, (MARGIN, spread.bottom))
    return image


class Spread:
    """A board of open piles, each spread out to the left of its top card, above its reserve.

    With at most two piles in a row there is room for full-size cards, and for buried cards' suits.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, self._columns = scene, len(scene.rows[0])
        self._small = self._columns > 2
        self._size, self._edge = CELL, WIDE_EDGE
        if self._small:
            self._size, self._edge = TOP, _SPREAD // scene.most_buried
        self._step = self._edge * scene.most_buried + self._size[0] + 2 * _GUTTER
        self._row_height = self._size[1] + (_FOR_BADGES if scene.numbered else 0)
        self._below = _TOP + self._row_height * len(scene.rows)
        self.width = max(_NARROWEST, self._step * self._columns - 2 * _GUTTER)
        self.bottom = self._below + (SLOT[1] if scene.slots else 0)

    def lay(self, image: Image) -> _Laid:
        """Paste the cards, the reserve and the badges in the middle of a table."""
        scene, four_colours = self._scene, self._scene.look.four_colours
        top = sprites.pile_top if self._small else sprites.card
        under = partial(sprites.buried, width=self._edge) if self._small else sprites.widely_buried
        last = (image.width + self.width) // 2 - self._size[0]
        laid: _Laid = {}
        for row, piles in enumerate(scene.rows):
            for column, pile in enumerate(piles):
                x = last - (self._columns - 1 - column) * self._step
                y, face = _TOP + row * self._row_height, pile[-1] if pile else None
                card = top(face, face in scene.fresh, four_colours)
                laid |= _paste(image, scene, face, card, (x, y))
                for depth, face in enumerate(pile[-2::-1], start=1):
                    card = under(face, four_colours)
                    laid |= _paste(image, scene, face, card, (x - depth * self._edge, y))
        _paste_reserve(image, scene, top=self._below)
        _paste_badges(image, scene, laid)
        return laid


def _paste(
    image: Image, scene: Scene, face: Face | None, card: Image, at: tuple[int, int]
) -> _Laid:
    image.paste(sprites.dimmed(card) if scene.lit and face not in scene.lit else card, at)
    return {face: (at, card.size)}


def _paste_badges(image: Image, scene: Scene, laid: _Laid) -> None:
    """Paste crosses, ticks and move numbers on cards' lower edges, clear of rank and suit."""
    badges: dict[Face, Callable[[tuple[int, int]], tuple[Image, Image]]]
    badges = dict.fromkeys(scene.crossed, cross) | dict.fromkeys(scene.ticked, tick)
    for number, move in enumerate(scene.numbered, start=1):
        badges |= dict.fromkeys(move, partial(move_number, number=number))
    for face in badges.keys() & laid.keys():
        assert face
        (x, y), size = laid[face]
        badge, mask = badges[face](size)
        offset = (
            (6, 108 if scene.numbered else 96)
            if size[1] == CELL[1]
            else (size[0] - badge.width + 6, 86)
        )
        image.paste(badge, (x + offset[0], y + offset[1]), mask)


def _paste_reserve(image: Image, scene: Scene, top: int) -> None:
    for column, place in enumerate(scene.slots):
        slot, at = sprites.slot(place, scene.look.four_colours), (MARGIN + column * SLOT[0], top)
        _paste(image, scene, Face(place.rank, place.suit), slot, at)
    if scene.slots:
        label = sprites.reserve_label(scene.legend.reserve)
        image.paste(label, (MARGIN + len(scene.slots) * SLOT[0], top))
