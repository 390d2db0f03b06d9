"""Every kind of button that the fourth release posted keeps working."""

from pathlib import Path

import pytest

from bot.ui import ids
from tests.released.v2 import test_buttons as second_release
from tests.released.v3 import test_buttons as third_release

pytestmark = pytest.mark.sqlite

# Player 3's: the third puzzle of today's Five, and a miss on the ladder.
GOING, MISSED = "1887089558815449420", "1887089558818051862"
CONTEST, PARTY = "1887089558815428814", "1887089558815716521"

POSTED = {
    f"take:{GOING}:0:4H 7C": "Cleared 4♥ + 7♣",
    f"take:{GOING}:0:7S 4H": "Missed",
    f"solution:{MISSED}:1:0:0": "Solution",
    f"why:{MISSED}:1:0:0": "Rung 1",
    f"challenge:{MISSED}:1": "missed this rung 1 puzzle",
    f"contest-play:{CONTEST}": "Challenge: Rung 1",
    "league-standings:100:7": "Daily #7: The Five",
    "league-standings:-1:1": "The world's Five #1",
    f"party-may-leave:{PARTY}:1": "not at this table",
}


@pytest.mark.parametrize(("posted", "answer"), POSTED.items())
async def test_a_posted_button(press_posted, posted, answer):
    assert answer in (await press_posted(posted)).text


def test_each_released_kind_has_a_literal_id_that_is_still_written_so():
    lines = Path(__file__).with_name("names.txt").read_text().splitlines()
    released = [line.split()[1] for line in lines if line.startswith("bot.ui.ids ")]
    kinds = {name.removesuffix(".action") for name in released if name.endswith(".action")}
    earlier = [*third_release.POSTED, *second_release.POSTED, *second_release.NOT_PRESSED_HERE]
    read = {text: ids.read_id(text) for text in [*POSTED, *earlier]}
    assert {type(id_).__name__ for id_ in read.values()} == kinds and len(kinds) == 82
    assert [*map(str, read.values())] == [*read]
