"""Ten-pin scoring. It knows nothing of cards."""

from typing import NamedTuple

PINS = FRAMES = 10

Rolls = tuple[int, ...]
"""The pins that each ball felled."""


class Frame(NamedTuple):
    marks: str
    """One character a ball, as on a score sheet: `X`, `/`, `-` or a digit."""
    total: int | None
    """The running score, once the frame's bonus is known."""


def _marks(rolls: Rolls) -> str:
    marks, first = "", None
    for pins in rolls:
        cleared = pins + (first or 0) == PINS
        marks += ("X" if first is None else "/") if cleared else str(pins or "-")
        first = None if cleared or first is not None else pins
    return marks


def frames(rolls: Rolls) -> list[Frame]:
    """The frames that have been begun, as a score sheet shows them."""
    sheet, total = list[Frame](), 0
    while rolls and len(sheet) < FRAMES:
        counted = 3 if PINS in (rolls[0], sum(rolls[:2])) else 2
        own = counted if len(sheet) == FRAMES - 1 else 1 if rolls[0] == PINS else 2
        total += sum(rolls[:counted])
        sheet.append(Frame(_marks(rolls[:own]), total if len(rolls) >= counted else None))
        rolls = rolls[own:]
    return sheet


def score(rolls: Rolls) -> int:
    """The score so far, without the bonuses that are still to come."""
    return max(frame.total or 0 for frame in frames((*rolls, 0, 0)))


def is_over(rolls: Rolls) -> bool:
    sheet = frames(rolls)
    return len(sheet) == FRAMES and sheet[-1].total is not None


def next_ball(rolls: Rolls) -> tuple[int, int]:
    """The next ball's frame, and its number within that frame. Both count from 1."""
    sheet = frames((*rolls, 0))
    return len(sheet), len(sheet[-1].marks)
