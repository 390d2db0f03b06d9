import pytest

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.rack import Foul, IllegalThrow, Rack, Throw
from bot.rules.bowling.score import is_over, score
from bot.rules.bowling.typed import read_throw
from bot.rules.cards import read_cards
from bot.rules.errors import AbsentCard, AmbiguousCards
from tests.tables import move, recorded

OPENING = Bowling.begin(94)  # 8H 3H TS 5S / 7H 9H 2S / AS 3S / 8S, and the balls 9S TH 4S


def throw(text):
    *pins, ball = read_cards(text.replace("+", " "))
    return Throw(tuple(pins), ball)


@pytest.mark.parametrize("record", recorded("bowling"), ids=lambda record: record["deal"])
def test_recorded_games_agree_at_every_step(record):
    game = Bowling.begin(int(record["deal"]))
    for step in record["steps"]:
        rack = game.rack
        assert " ".join(pin.code if pin else "-" for pin in rack.pins) == step["pins"]
        assert rack.balls == read_cards(step["balls"].replace("-", ""))
        assert sorted(rack.throws()) == sorted(map(throw, step["legal"]))
        for legal in step["legal"]:
            assert read_throw(rack, legal) == (move(legal[:-3]), throw(legal).ball)
        game = game.end_ball() if step["play"] == "end" else game.after(throw(step["play"]))
    assert (
        game.is_over and [*game.rolls] == record["rolls"] and score(game.rolls) == record["score"]
    )


@pytest.mark.parametrize(
    ("text", "foul"),
    [
        ("9S", Foul.NO_PINS),
        ("7H+9H+2S+AS+9S", Foul.TOO_MANY_PINS),
        ("7H+2S+9S", Foul.APART),
        ("TS+9H+9S", Foul.BACK_ROW),
        ("9H+9S", Foul.MIDDLE_ALONE),
        ("8S+9S", Foul.WRONG_DIGIT),
    ],
)
def test_a_refused_throw_names_its_rule(text, foul):
    with pytest.raises(IllegalThrow) as refused:
        OPENING.after(throw(text))
    assert refused.value.foul is foul


def test_once_a_pin_has_fallen_a_throw_must_touch_its_place():
    rack = OPENING.after(throw("AS+8S+9S")).rack
    assert rack.foul(throw("TS+TH")) is Foul.OUT_OF_REACH


@pytest.mark.parametrize(("tenth", "racks"), [((), 12), ((0,), 11), ((0, 0), 10)])
def test_the_tenth_frame_sets_a_rack_whenever_all_are_down_and_a_ball_is_owed(tenth, racks):
    game = Bowling.begin(1)
    while not game.is_over:
        if len(game.rolls) - 9 not in range(len(tenth)):
            game = game._replace(rack=Rack((None,) * 10, game.rack.piles))
        game = game.end_ball()
    assert game.racks == racks and is_over(game.rolls)


@pytest.mark.parametrize(
    "text",
    [
        "as 3s 4s",
        "1 3 4",
        "A 3 4",
        "3 A 4",
        "an ace, a 3 and a 4",
        "ace and three with the four",
        "4s: as 3s",
    ],
)
def test_a_throw_as_people_type_it(text):
    assert read_throw(OPENING.rack, text) == throw("AS+3S+4S")


def test_a_hidden_ball_is_as_absent_as_any_other_card():
    for text in ("2s 2h", "2s 2c"):
        with pytest.raises(AbsentCard):
            read_throw(OPENING.rack, text)


def test_a_doubtful_throw_is_not_guessed():
    rack = Rack.of(read_cards("AS 2S 3S 4S 6S 7S 8S 5H 5S 9S TH AH 2H 3H 4H TS 6H 7H 8H 9H"))
    with pytest.raises(AmbiguousCards):
        read_throw(rack, "5 5 10")
