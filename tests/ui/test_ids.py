import pytest

from bot.rules.cards import Card, Suit
from bot.rules.variants import TENS
from bot.services.daily.standings import Period
from bot.storage.games import Source
from bot.ui import ids


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("select:12:TD", ids.Select(12, Card(10, Suit.DIAMONDS))),
        ("undo:12:3", ids.Undo(12, 3)),
        ("start:12:tens:winnable:0:1", ids.Start(12, TENS, Source.WINNABLE, 0, True)),
        ("daily", ids.PlayToday()),
        ("period:week", ids.ShowPeriod(Period.WEEK)),
        ("set:text_only:0", ids.Switch("text_only", False)),
    ],
)
def test_an_id_reads_and_writes_as_released(text, value):
    assert ids.read_id(text) == value and str(value) == text


@pytest.mark.parametrize("text", ["", "juggle:1", "undo:1", "undo:1:x", "select:1:", "mine:chess"])
def test_an_id_that_is_not_ours_is_none(text):
    assert ids.read_id(text) is None
