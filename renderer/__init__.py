"""A frozen scene in, PNG bytes out. Knows no rules, and is never given a hidden card."""

from renderer.board import draw_board, draw_cards_ahead
from renderer.chart import draw_chart
from renderer.icon import draw_icon
from renderer.lane import draw_lane
from renderer.miss import draw_miss
from renderer.pen import can_write
from renderer.poster import draw_poster
from renderer.record import draw_record
from renderer.result import draw_result
from renderer.scene import (
    BallPile,
    Bar,
    Chart,
    Column,
    Course,
    Day,
    Ending,
    Face,
    FrameBox,
    LaneScene,
    Legend,
    Look,
    MissLegend,
    MissScene,
    Need,
    Pin,
    Poster,
    RecordPanel,
    RecordSheet,
    ResultCard,
    Scene,
    Sheet,
    Slot,
    Tile,
)
from renderer.sheet import draw_sheet

__all__ = [
    "BallPile",
    "Bar",
    "Chart",
    "Column",
    "Course",
    "Day",
    "Ending",
    "Face",
    "FrameBox",
    "LaneScene",
    "Legend",
    "Look",
    "MissLegend",
    "MissScene",
    "Need",
    "Pin",
    "Poster",
    "RecordPanel",
    "RecordSheet",
    "ResultCard",
    "Scene",
    "Sheet",
    "Slot",
    "Tile",
    "can_write",
    "draw_board",
    "draw_cards_ahead",
    "draw_chart",
    "draw_icon",
    "draw_lane",
    "draw_miss",
    "draw_poster",
    "draw_record",
    "draw_result",
    "draw_sheet",
]
