"""Smooth shapes and text. Pillow's shapes have hard edges, so we draw large and shrink."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Literal, Self

from PIL import Image, ImageDraw, ImageFont

from renderer.palette import Colour, indexed

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Weight = Literal["Black", "Bold", "Semibold"]

LARGE_ZOOM = 2
"""A lower zoom for large drawings. A whole table would take 20 MB at the default zoom."""
_JAPANESE_SIZE = 0.88
"""The scale of Japanese text. Its characters fill their whole height, so they need a smaller size
to fit the same line as Latin text.
"""


@lru_cache(64)
def _font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(3)  # Each size of this font takes 2 MB.
def _japanese_font(size: int) -> ImageFont.FreeTypeFont:
    path = files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _has_glyph(character: str, japanese: bool) -> bool:
    font = _japanese_font(24) if japanese else _font("Black", 24)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def _has_glyphs(text: str, *, japanese: bool = False) -> bool:
    return all(_has_glyph(character, japanese) for character in "".join(text.split()))


def can_write(text: str) -> bool:
    """Whether one of the two fonts has every character of the text.

    The main font has Latin and Cyrillic. The Japanese font is opened only if the main font fails.
    """
    return _has_glyphs(text) or _has_glyphs(text, japanese=True)


def curve(*points: Point) -> list[Point]:
    """A chain of cubic Béziers: a start, then two handles and an end for each."""
    path = []
    for first in range(0, len(points) - 1, 3):
        for t in (step / 16 for step in range(17)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            terms = list(zip(weights, points[first : first + 4], strict=True))
            path.append((sum(w * x for w, (x, _) in terms), sum(w * y for w, (_, y) in terms)))
    return path


def mirrored(half: list[Point]) -> list[Point]:
    """A whole outline from the half of it that lies right of x = 0."""
    return half + [(-x, y) for x, y in reversed(half)]


class Pen:
    def __init__(self, size: tuple[int, int], ground: Colour | None, zoom: int = 3) -> None:
        """Start a sheet in the colour `ground`, to be drawn `zoom` times too large and shrunk.

        With no ground, the sheet is transparent and is meant to be stamped on another. Text and
        upright boxes are smooth without zooming, so a sheet of only those can use `zoom=1`.
        """
        large = (size[0] * zoom, size[1] * zoom)
        self._image = Image.new("RGB", large, ground) if ground else Image.new("RGBA", large)
        self._draw = ImageDraw.Draw(self._image)
        self._zoom = zoom
        self._origin: Point = (0, 0)
        self._scale: float = zoom

    def at(self, x: float, y: float, scale: float = 1) -> Self:
        """A pen on the same sheet, with its origin at this point."""
        pen = copy(self)
        pen._origin, pen._scale = self._point(x, y), self._scale * scale
        return pen

    def _point(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._scale, self._origin[1] + y * self._scale

    def _box(self, box: Box) -> Box:
        left, top, right, bottom = map(round, (*self._point(*box[:2]), *self._point(*box[2:])))
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _width(self, width: float) -> int:
        return round(width * self._scale)

    def box(self, box: Box, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._box(box), radius * self._scale, fill)

    def frame(self, box: Box, colour: Colour, radius: float, width: float) -> None:
        corner = radius * self._scale
        self._draw.rounded_rectangle(self._box(box), corner, None, colour, self._width(width))

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._draw.ellipse(self._box((x - radius, y - radius, x + radius, y + radius)), fill)

    def arc(self, radius: float, share: float, colour: Colour, width: float) -> None:
        """A share of a ring around the origin, clockwise from the top."""
        box = self._box((-radius, -radius, radius, radius))
        self._draw.arc(box, -90, 360 * share - 90, colour, self._width(width))

    def shape(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon([self._point(*point) for point in points], fill)

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        path = [self._point(*point) for point in points]
        self._draw.line(path, colour, self._width(width), joint="curve")

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour,
        anchor: str = "ms",
        weight: Weight = "Black",
        within: float | None = None,
    ) -> None:
        """Write text, shrunk to fit if it is wider than `within`.

        If neither font has all of the text's characters, nothing is written.
        """
        text = text.replace("\u202f", " ")
        if not can_write(text):
            return
        sized: Callable[[int], ImageFont.FreeTypeFont] = partial(_font, weight)
        if not _has_glyphs(text):
            sized, size = _japanese_font, size * _JAPANESE_SIZE
        font = sized(round(size * self._scale))
        if within and (excess := font.getlength(text) / (within * self._scale)) > 1:
            font = sized(int(font.size / excess))
        self._draw.text(self._point(*at), text, colour, font, anchor)

    def stamp(self, sheet: "Pen", x: float, y: float, degrees: float) -> None:
        """Lay a transparent sheet on this one, centred on a point and turned clockwise."""
        image = sheet._image.rotate(-degrees, Image.Resampling.BILINEAR, expand=True)
        centre = self._point(x, y)
        corner = round(centre[0] - image.width / 2), round(centre[1] - image.height / 2)
        self._image.paste(image, corner, image)

    def shrunk(self) -> Image.Image:
        return self._image.reduce(self._zoom)

    def sprite(self) -> Image.Image:
        return indexed(self.shrunk())

    def sprite_and_mask(self) -> tuple[Image.Image, Image.Image]:
        """A transparent sheet, ready to be pasted over other sprites."""
        drawn = self.shrunk()
        mask = drawn.getchannel("A").convert("1", dither=Image.Dither.NONE)
        return indexed(drawn.convert("RGB")), mask
