"""What a board in play does for its player: Finish, knots, hints and tips."""

import pytest

from bot.services.errors import Refused
from bot.services.play import Target
from tests.tables import recorded


async def until_finish(person, variant):
    game = recorded(variant, "won")[0]
    board = await person.command("elevens start", variant=variant, deal=game["deal"])
    for step in game["steps"]:
        if "Finish" in board.labels:
            break
        assert len(board.message.components) <= 5 and board.cards and "Hint" in board.labels
        await person.move(board, step["play"])
    return board


@pytest.mark.parametrize("variant", ["elevens", "tens", "open-elevens", "fourteen-out"])
async def test_finish_takes_the_place_of_hint_and_is_no_assist(ada, variant):
    board = await until_finish(ada, variant)
    assert "Hint" not in board.labels and "Talon: 1" not in board.picture.description
    await ada.press(board, "Finish")
    assert "You won" in board.text and "no assists" in board.text


async def test_an_old_finish_does_nothing_once_a_card_is_hidden_again(services, ada):
    board = await until_finish(ada, "elevens")
    await services.play.undo(Target(ada.id))
    with pytest.raises(Refused):
        await services.play.finish(Target(ada.id))
    await ada.press(board, "Finish")
    assert "was out of date" in board.text and "Hint" in board.labels


async def test_one_press_pairs_are_offered_once(services, ada):
    for offered in (True, False):
        await ada.press(board := await until_finish(ada, "elevens"), "Finish")
        assert ("One-press pairs" in board.labels) == offered
        if offered:
            settings = await ada.press(board, "One-press pairs")
            assert settings.private and "You won" in board.text
            await ada.press(settings, "One-press pairs: on")


async def test_a_knot_of_one_family_is_named_as_it_arises(ada):
    board = await ada.command("elevens start", variant="open-elevens", deal="1")
    await ada.move(board, "3D+8C")
    assert "This try is lost" in board.text and board.button("Undo")["style"] == 1
    await ada.press(board, "Undo")
    assert "lost" not in board.text


async def test_a_hint_is_drawn_and_says_once_that_it_peeks(ada):
    board = await ada.command("elevens start", deal="15891")
    picture = await board.picture.read()
    await ada.press(board, "Hint")
    assert "sees the hidden cards" in board.text and await board.picture.read() != picture
    await ada.move(board, "7S+4C")
    await ada.press(board, "Hint")
    assert "Hint:" in board.text and "hidden" not in board.text
