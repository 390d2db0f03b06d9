"""A frozen scene in, PNG bytes out. Knows no rules, and is never given a hidden card."""

from renderer.board import draw_board
from renderer.scene import Face, Scene, Slot

__all__ = ["Face", "Scene", "Slot", "draw_board"]
