"""Buttons that the first release posted keep working."""

import pytest


@pytest.mark.parametrize(
    ("posted", "answer"),
    [
        ("select:13:JD", "No moves left"),
        ("deselect:13:JD", "No moves left"),
        ("undo:13:1", "Took back 2♦ + 9♥"),
        ("hint:13:1", "run out of moves"),
        ("rules:13:1", "add up to 11"),
        ("giveup:13:1", "No moves left"),
        ("resign:13:1", "run out of moves"),
        ("keep:13:1", "No moves left"),
        ("new:13:1", "Elevens · deal"),
        ("replay:13:1", "Elevens · deal 1"),
        ("winnable:13:1", "Elevens · deal"),
        ("reserve:13:1", "Elevens with Reserve · deal 1"),
        ("start:13:tens:chosen:15891:1", "Tens · deal 15891"),
        ("start:13:neptune:winnable:0:0", "Neptune · deal"),
        ("mine:elevens", "Elevens · deal"),
        ("daily", "Daily #1"),
        ("standings", "Daily #1"),
        ("period:all", "All time"),
        ("share:3:8", "played Daily #1"),
        ("party-join:2:4", "has begun"),
        ("party-leave:2:4", "not at this table"),
        ("party-start:2:4", "not at this table"),
        ("party-clear:2:4", "not at this table"),
        ("party-rematch:1:25", "not at this table"),
        ("party-select:2:KD", "not at this table"),
        ("set:text_only:1", "Your settings"),
        ("forget:yes", "is erased"),
        ("forget:no", "Nothing was erased"),
    ],
)
async def test_a_posted_button(press_posted, posted, answer):
    assert answer in (await press_posted(posted)).text
