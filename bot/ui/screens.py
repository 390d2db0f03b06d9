"""What one message shows, and the arguments with which discord.py sends it."""

import asyncio
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple
from zlib import crc32

import discord
from discord import ButtonStyle

from bot.ui.ids import ButtonId
from bot.ui.language import current, in_language, tr
from bot.ui.words import QUOTE, UNQUOTE

MOST_CHOICES = 25
"""The most autocomplete choices that Discord accepts."""

LONGEST_MESSAGE = 2000

_FELT = 0x146446
_LONGEST_ALT_TEXT = 1024
_SUITS_AS_TEXT = {ord(sign): f"{sign}\ufe0e" for sign in "♣♠♥♦"}
"""Makes Discord show the suit signs as text.

As emoji, spades and clubs would be black on dark grey, and a heart red on a red button.
"""
_AS_SENT = _SUITS_AS_TEXT | {ord(QUOTE): "", ord(UNQUOTE): ""}
_USERS_TEXT = re.compile(f"{QUOTE}.*?{UNQUOTE}")
_STRAY_SPACE = re.compile(rf"({_USERS_TEXT.pattern}|`[^`\n]*`)|(?<=[。！？：]) (?!·)")
"""Matches a space after Japanese punctuation, where joining two sentences has left one.

Group 1 matches users' text and code spans, which must stay as they are.
"""

_easel = ThreadPoolExecutor(1, "drawing")


class Button(NamedTuple):
    label: str
    id: ButtonId | str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def payload(self) -> dict[str, Any]:
        return {
            "type": 2,
            "label": _label(self.label),
            "custom_id": str(self.id),
            "style": self.style.value,
            "disabled": self.disabled,
        }


Rows = Sequence[Sequence[Button]]


def wrapped(buttons: Sequence[Button], width: int = 5) -> Rows:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


@dataclass(frozen=True)
class Picture:
    draw: Callable[[], bytes]
    describe: Callable[[], str]
    caption: str = ""
    subject: tuple[object, ...] = ()
    """Identifies what the picture shows, such as a game and its revision. Empty if unknown."""
    quick: bool = False
    """The picture is pasted from sprites, so drawing it at once costs less than using a thread."""
    png: bytes = b""
    """The drawn picture, or empty until `Screen.drawn` fills it in."""

    language: str = field(default_factory=current)

    def __post_init__(self) -> None:
        """Tie `draw` and `describe` to the picture's language.

        They may be called on another thread, or while answering another player's press.
        """
        for name in ("draw", "describe"):
            object.__setattr__(self, name, in_language(self.language, getattr(self, name)))

    @property
    def file_name(self) -> str | None:
        """A name that is the same for the same picture, or None if there is no `subject`.

        Comparing it with the name on a message tells whether that message needs a new upload.
        """
        return (
            _file_name(repr((self.subject, self.caption, self.language)).encode())
            if self.subject
            else None
        )


class Document(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Screen:
    text: str
    rows: Rows = ()
    picture: Picture | None = None
    document: Document | None = None

    def in_words(self) -> "Screen":
        """The same screen, with a description in place of its picture."""
        if not self.picture:
            return self
        lines = (self.text, self.picture.describe(), self.picture.caption)
        return Screen("\n".join(filter(None, lines)), self.rows)

    @property
    def fits(self) -> bool:
        """Whether the text fits in a message. Discord counts in UTF-16, where an emoji is two."""
        return len(_as_sent(self.text).encode("utf-16-le")) <= 2 * LONGEST_MESSAGE

    def without_names(self) -> "Screen":
        """The same screen, with nothing in it that a user wrote."""
        return replace(self, text=_USERS_TEXT.sub(tr("Someone"), self.text))

    async def drawn(self) -> "Screen":
        """The same screen, with its picture drawn on a thread, unless the picture is `quick`."""
        if not self.picture or self.picture.png or self.picture.quick:
            return self
        png = await asyncio.get_running_loop().run_in_executor(_easel, self.picture.draw)
        return replace(self, picture=replace(self.picture, png=png))

    def text_and_buttons(self) -> dict[str, Any]:
        """discord.py's arguments for the text and buttons alone. An edit keeps its picture."""
        return {"content": _as_sent(self.text), "view": _Layout(self.rows)}

    async def whole(self, files_as: str) -> dict[str, Any]:
        """discord.py's arguments for the whole screen, with its picture and document.

        `files_as` names the uploads' argument: "files" in a new message, "attachments" in an edit.
        """
        embeds, files = [], []
        if picture := (await self.drawn()).picture:
            png, alt_text = picture.png or picture.draw(), _alt_text(picture.describe())
            name = picture.file_name or _file_name(png)
            files.append(file := _Upload(BytesIO(png), name, description=alt_text))
            image = {"url": file.uri, "description": alt_text}  # set_image takes no alt text.
            embed = discord.Embed.from_dict({"color": _FELT, "image": image})
            caption = _closed_up(picture.caption)
            embeds.append(embed.set_footer(text=caption) if caption else embed)
        if self.document:
            files.append(_Upload(BytesIO(self.document.content), self.document.name))
        return self.text_and_buttons() | {"embeds": embeds, files_as: files}


def fullest(screen_with: Callable[[int], Screen], most: int) -> Screen:
    """The screen with as many names as fit in a message, up to `most`.

    `screen_with(n)` builds the screen with n names. Its text-only form must fit too.
    """

    def overflows(names: int) -> bool:
        return not screen_with(names).in_words().fits

    if not overflows(most):
        return screen_with(most)
    return screen_with(max(1, bisect_left(range(most), True, key=overflows) - 1))


def _closed_up(text: str) -> str:
    has_stops = any(stop in text for stop in "。！？：")  # Far quicker than the pattern.
    return _STRAY_SPACE.sub(r"\1", text) if has_stops else text


def _as_sent(text: str) -> str:
    return _closed_up(text).translate(_AS_SENT)


@lru_cache(1024)
def _label(text: str) -> str:
    return text.translate(_SUITS_AS_TEXT)


def _file_name(content: bytes) -> str:
    """A new name for a new picture, so that no client shows one from its cache."""
    return f"{crc32(content):08x}.png"


def _alt_text(description: str) -> str:
    """The description as alt text, cut after the last whole line that fits Discord's limit."""
    lines = f"{description}\n"[: _LONGEST_ALT_TEXT + 1].rpartition("\n")[0]
    return _closed_up(lines.replace("\n", " "))


class _Upload(discord.File):
    def close(self) -> None:
        """Do nothing: bytes need no closing, and discord.py's `close` makes a reference cycle."""


class _Layout(discord.ui.View):
    """Buttons as plain data. Presses are routed by id, so they need no discord.ui.Button each."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self.stop()  # A live view would stay in discord.py's store for good.
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": [b.payload() for b in row]} for row in self._rows]
