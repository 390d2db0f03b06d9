"""A frozen scene in, PNG bytes out. Knows no rules, and is never given a hidden card."""

from renderer.board import draw_board
from renderer.poster import draw_poster
from renderer.record import draw_record
from renderer.scene import Ending, Face, Legend, Look, Poster, RecordPanel, RecordSheet, Scene, Slot

__all__ = [
    "Ending",
    "Face",
    "Legend",
    "Look",
    "Poster",
    "RecordPanel",
    "RecordSheet",
    "Scene",
    "Slot",
    "draw_board",
    "draw_poster",
    "draw_record",
]
