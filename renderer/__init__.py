"""A frozen scene in, PNG bytes out. Knows no rules, and is never given a hidden card."""

from renderer.board import draw_board
from renderer.poster import draw_poster
from renderer.record import draw_record
from renderer.scene import (
    Bar,
    Ending,
    Face,
    Legend,
    Look,
    Poster,
    RecordPanel,
    RecordSheet,
    Scene,
    Sheet,
    Slot,
    Tile,
)
from renderer.sheet import draw_sheet

__all__ = [
    "Bar",
    "Ending",
    "Face",
    "Legend",
    "Look",
    "Poster",
    "RecordPanel",
    "RecordSheet",
    "Scene",
    "Sheet",
    "Slot",
    "Tile",
    "draw_board",
    "draw_poster",
    "draw_record",
    "draw_sheet",
]
