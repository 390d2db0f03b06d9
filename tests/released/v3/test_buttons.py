"""Every kind of button that the third release posted keeps working."""

from pathlib import Path

import pytest

from bot.ui import ids
from tests.released.v2 import test_buttons as second_release

pytestmark = pytest.mark.sqlite

# Player 3's: the third puzzle of today's Five, the last of yesterday's, a miss, and its retry.
GOING, CLOSED = "1886546003231267843", "1886455584522909915"
MISSED, RETRY = "1886546129060435238", "1886546134303484356"
YESTERDAY = "1886455332864678052"

POSTED = {
    f"select:{GOING}:2H": "**2♥** selected",
    f"giveup:{GOING}:1": "counts as a miss",
    f"resign:{GOING}:1": "you gave up",
    f"rules:{GOING}:1": "Short puzzles",
    f"move:{GOING}:1:2H 9H": "Solved",
    f"finish:{GOING}:1": "can press Finish only",
    f"keep:{CLOSED}:0": "Puzzle 5 of 5",
    f"share:{CLOSED}:6": "8 points",
    f"select:{RETRY}:AD": "**A♦** selected",
    f"try-from:{MISSED}:1:0": "unrated",
    f"solution:{MISSED}:1:0:0": "Solution",
    f"why:{MISSED}:1:0:0": "Missed",
    "ladder": "Rung 1 · rating 120",
    "world": "The world's Five #2 · Puzzle 3 of 5",
    "world-standings:1": "3 solved: 1",
    "five-next:100:2": "Daily #2: The Five · Puzzle 3 of 5 · Rung 4",
    "five-next:-1:2": "The world's Five #2 · Puzzle 3 of 5 · Rung 4",
    f"five-replay:{YESTERDAY}:3": "Rung 6 · unrated",
    "post-here": "The daily is set up",
    "daily-game:five": "The Five begins",
    "remind-make": "Manage Roles",
    "remind-vouch:300": "Manage Roles",
    "unhide-removal:4:77": "has been removed",
    "bowl-resign:1": "no such game of bowling",
    "bowl-throw:1:0:end": "no such game of bowling",
}


@pytest.mark.parametrize(("posted", "answer"), POSTED.items())
async def test_a_posted_button(press_posted, posted, answer):
    shown = await press_posted(posted)
    assert answer in f"{shown.text} {shown.picture and shown.picture.description}"


def test_each_released_kind_has_a_literal_id_that_is_still_written_so():
    lines = Path(__file__).with_name("names.txt").read_text().splitlines()
    released = [line.split()[1] for line in lines if line.startswith("bot.ui.ids ")]
    kinds = {name.removesuffix(".action") for name in released if name.endswith(".action")}
    literals = [*POSTED, *second_release.POSTED, *second_release.NOT_PRESSED_HERE]
    read = {text: ids.read_id(text) for text in literals}
    assert {type(id_).__name__ for id_ in read.values()} == kinds and len(kinds) == 79
    assert [*map(str, read.values())] == [*read]
