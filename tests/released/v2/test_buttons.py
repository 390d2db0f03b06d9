"""Every kind of button that the second release posted keeps working."""

from pathlib import Path

import pytest

from bot.ui import ids

pytestmark = pytest.mark.sqlite

# Cy's: a puzzle that is stuck, a won daily, a finished lane and one in play.
PUZZLE, DAILY = "1887089622778056987", "1886545929832242457"
BOWLED, LANE = "1887089662624153619", "1887089811522038263"
CONTEST, PARTY = "1887089568251990685", "1887089817813098493"

POSTED = {
    f"select:{PUZZLE}:JD": "No moves left",
    f"deselect:{PUZZLE}:JD": "No moves left",
    f"undo:{PUZZLE}:20": "Took back",
    f"hint:{PUZZLE}:20": "run out of moves",
    f"rules:{PUZZLE}:20": "Open Elevens, medium",
    f"giveup:{PUZZLE}:20": "No moves left",
    f"resign:{PUZZLE}:20": "run out of moves",
    f"keep:{PUZZLE}:20": "No moves left",
    f"restart:{PUZZLE}:20": "Back at the deal. Try 3",
    f"back:{PUZZLE}:20": "where the win is in reach",
    f"review:{PUZZLE}:20": "deal 283662",
    f"review-page:{PUZZLE}:1": "Share of moves",
    f"new:{PUZZLE}:20": "Open Elevens, medium · deal",
    f"replay:{PUZZLE}:20": "Open Elevens, medium · deal 283662",
    f"winnable:{PUZZLE}:20": "Open Elevens, medium · deal",
    f"start:{PUZZLE}:tens:chosen:15891:1": "Tens · deal 15891",
    f"start-graded:{PUZZLE}:open-elevens:puzzle:0:1:easy": "Open Elevens, easy · deal",
    "mine:elevens": "deal 283662",
    "daily": "Daily #1",
    "standings": "Daily #1",
    "period:last-week": "Last week",
    f"share:{DAILY}:32": "removed that result",
    "day-play:1": "Daily #1",
    "day-standings:1": "Daily #1",
    "day-review:1": "no daily with that number",
    "day-replay:1": "no daily with that number",
    "play-the-week": "The week begins",
    "remind": "no longer offers reminders",
    "unhide:2:all": "has been removed",
    f"challenge:{PUZZLE}:20": "challenges you to **Open Elevens, medium**",
    f"contest-play:{CONTEST}": "You won",
    f"contest-refresh:{CONTEST}": "challenges you to **Elevens**",
    f"contest-standings:{CONTEST}": "challenges you to **Elevens**",
    f"bowl:{LANE}:1:5S": "**5♠** selected",
    f"bowl-release:{LANE}:5S": "Frame 1, ball 2",
    f"bowl-end:{LANE}:1": "Frame 2, ball 1",
    f"bowl-again:{BOWLED}": "a game of bowling going",
    f"bowl-leave:{LANE}:7:1": "Bowling Solitaire · deal 7",
    f"bowl-challenge:{BOWLED}": "just posted",
    "bowl-mine": "Bowling Solitaire · deal 94",
    "bowl-rules:1": "/bowling pick",
    "help": "is solitaire",
    "games": "Neptune",
    "learn": "step 1 of",
    "lesson:4C": "step 1 of",
    "deal:tens": "Tens · deal",
    f"party-select:{PARTY}:KD": "not at this table",
    f"party-game:{PARTY}:simple-pairs": "not at this table",
    f"party-join:{PARTY}:28": "has begun",
    f"party-leave:{PARTY}:28": "not at this table",
    f"party-start:{PARTY}:28": "not at this table",
    f"party-clear:{PARTY}:28": "not at this table",
    f"party-rematch:{PARTY}:28": "not at this table",
    "set:one_press:1": "Your settings",
    "languages": "Which language",
    "speak:de": "Einstellungen",
    "forget:yes": "is erased",
    "stats:1": "Statistics",
    "stats-of:1:elevens": "Best time",
}
NOT_PRESSED_HERE = ["reserve:13:1", "empty:0", "probe"]
"""The first release's test presses the first. The others never reach a handler."""


@pytest.mark.parametrize(("posted", "answer"), POSTED.items())
async def test_a_posted_button(press_posted, posted, answer):
    shown = await press_posted(posted)
    assert answer in f"{shown.text} {shown.picture and shown.picture.description}"


def test_each_released_kind_has_a_literal_id_that_is_still_written_so():
    lines = Path(__file__).with_name("names.txt").read_text().splitlines()
    released = [line.split()[1] for line in lines if line.startswith("bot.ui.ids ")]
    kinds = {name.removesuffix(".action") for name in released if name.endswith(".action")}
    read = {text: ids.read_id(text) for text in [*POSTED, *NOT_PRESSED_HERE]}
    assert {type(id_).__name__ for id_ in read.values()} == kinds and len(kinds) == 62
    assert [*map(str, read.values())] == [*read]
