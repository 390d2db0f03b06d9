import re

import pytest

from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS
from bot.services.dealing import Order
from bot.storage.games import Source
from tests.puzzles import position_on
from tests.tables import table


async def switch(person, label):
    await person.press(await person.command("elevens settings"), label)


async def test_each_look_is_a_picture_of_its_own_and_only_for_its_player(ada, bo):
    async def picture(person):
        return await (await person.command("elevens start", deal="1")).picture.read()

    pictures = [await picture(ada)]
    for label in ("Two-colour", "High contrast", "Two-colour"):
        await switch(ada, label)
        pictures.append(await picture(ada))
    assert len(set(pictures)) == 4 and await picture(bo) == pictures[0]


async def test_a_game_is_won_from_the_words_alone(ada):
    await switch(ada, "Text only")
    board = await ada.command("elevens start", winnable=True)
    for _ in range(24):
        assert board.picture is None
        rows = " ".join(re.findall("Row .*", board.text))
        names = re.findall(r"\w+ of \w+", rows)
        move = legal_moves(table(ELEVENS, " ".join(board.cards)))[0]
        assert {card.name for card in move} <= set(names)
        board = await ada.command("elevens pick", cards=" and ".join(card.name for card in move))
    assert "You won" in board.text
    assert "Wins: 1." in (await ada.command("elevens stats")).text


async def test_an_open_board_loses_and_regains_its_picture(ada):
    board = await ada.command("elevens start")
    for has_picture in (False, True):
        await switch(ada, "Text only")
        await ada.press(board, board.cards[0])
        assert bool(board.picture) == has_picture


@pytest.mark.parametrize(("options", "private"), [({}, True), ({"private": False}, False)])
async def test_private_by_default(room, ada, options, private):
    await switch(ada, "Private boards")
    await room.restart()
    assert (await ada.command("suitelevens start", **options)).private == private


async def test_one_press_takes_an_only_partner_and_is_timed_apart(services, ada):
    await switch(ada, "One-press")
    await services.dealing.start(ada.id, Order(ELEVENS, Source.RANDOM, 15891))
    board = await ada.command("elevens show")
    await ada.press(board, "7S")
    assert "4C" not in board.cards
    while board.cards:
        for card in legal_moves(table(ELEVENS, " ".join(board.cards)))[0]:
            if card.code in board.cards:
                await ada.press(board, card.code)
    await ada.press(stats := await ada.command("elevens stats"), "Elevens")
    assert all(s in stats.picture.description for s in ("One-press best: 0:00", "Best time: –"))


async def test_one_press_does_not_help_in_the_daily(ada):
    await switch(ada, "One-press")
    board = await ada.command("daily play")
    while not (pairs := [m for m in legal_moves(await position_on(ada, board)) if len(m) == 2]):
        await ada.press(board, "Hint")
        board = await ada.command("daily pick", cards=board.message.content.split(" ", 2)[2])
    move = pairs[0]
    await ada.press(board, move[0].code)
    assert move[1].code in board.cards


async def test_private_by_default_covers_the_next_game_of_a_public_board(ada):
    board = await ada.command("elevens start", deal="1")
    await ada.move(board, "2D+9H")
    await switch(ada, "Private boards")
    assert (await ada.press(board, "New game")).private and "No moves left" in board.text


async def test_show_and_the_buttons_follow_the_settings(ada):
    await ada.command("suitelevens start", deal="1")
    await switch(ada, "Private boards")
    await switch(ada, "Two-colour")
    board = await ada.command("elevens show")
    assert board.private and len({board.button(card)["style"] for card in board.cards}) == 2
