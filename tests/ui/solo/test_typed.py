"""Typed commands while the player is at another board than their free game."""

import re

import pytest

from tests.tables import exposed, plays, recorded

GAME, OWN = recorded("suit-elevens", "won")[0], recorded("suit-elevens", "stuck")[-1]


@pytest.fixture
async def post(ada):
    await ada.move(
        board := await ada.command("suitelevens start", deal=GAME["deal"]), plays(GAME)[0]
    )
    await ada.command("elevens resign")
    return await ada.press(board, "Challenge")


@pytest.mark.parametrize("command", ["resign", "hint", "undo"])
async def test_it_asks_which_game_is_meant(bo, post, clock, command):
    own = await bo.command("suitelevens start", deal=OWN["deal"])
    await bo.move(own, plays(OWN)[0])
    clock.now += 1
    await bo.move(await bo.press(post, "Play"), plays(GAME)[0])
    before = own.text
    question = await bo.command(f"elevens {command}")
    assert question.labels == [
        "Challenge: Suit Elevens",
        "Your own game: Suit Elevens",
        "Change nothing",
    ]
    await bo.press(question, "Challenge")
    assert {"resign": "gave up", "hint": "Hint:", "undo": "Took back"}[command] in question.text
    assert (await bo.command("elevens show")).text.splitlines()[:2] == before.splitlines()[:2]


async def test_back_at_the_free_game_an_assist_asks_nothing(bo, post, clock):
    own = await bo.command("suitelevens start", deal=OWN["deal"])
    await bo.press(post, "Play")
    clock.now += 1
    await bo.press(own, own.cards[0])
    assert "Hint:" in (await bo.command("elevens hint")).text


async def test_with_no_free_game_commands_lead_to_the_challenge(bo, post):
    await bo.press(post, "Play")
    assert (await bo.command("elevens rules")).text.startswith("**Suit Elevens")
    await bo.command("elevens pick", cards=plays(GAME)[0])
    board = await bo.command("elevens show")
    assert board.private and board.cards == exposed(GAME["steps"][0])


async def test_a_move_that_fits_both_boards_is_asked_about(bo, post, clock):
    own = await bo.command("suitelevens start", deal=GAME["deal"])
    clock.now += 1
    await bo.press(post, "Play")
    question = await bo.command("elevens pick", cards=plays(GAME)[0])
    await bo.press(question, "Challenge")
    assert question.cards == exposed(GAME["steps"][0]) != own.cards
    await bo.press(await bo.command("elevens pick", cards=plays(GAME)[0]), "Your own game")
    assert own.cards == question.cards


async def test_erasing_buys_no_second_attempt_at_a_challenge(services, ada, bo, post):
    await bo.press(post, "Play")
    for player in (bo, ada):
        await services.privacy.forget(player.id)
        assert "has ended" in (await player.press(post, "Play")).text
        assert not await services.privacy.knows(player.id)


async def test_a_challenge_is_set_with_the_best_try(ada, clock):
    board = await ada.command("suitelevens start", deal=GAME["deal"])
    clock.now += 40
    await ada.move(board, *plays(GAME)[:6])
    cleared = re.search(r"Cleared: (\d+)", board.picture.description)[1]
    clock.now += 100
    for command in ("undo", "undo", "undo", "resign"):
        await ada.command(f"elevens {command}")
    best = f"To beat: {cleared} cards cleared · no assists · 0:40"
    assert best in (await ada.press(board, "Challenge")).text
