import pytest

from bot.rules.solver import solve
from bot.rules.variants import OPEN_ELEVENS
from tests.dailies import losing_line
from tests.tables import dealt, plays, recorded, written


@pytest.fixture
async def board(ada, monkeypatch):
    monkeypatch.setattr("bot.services.worker_side.find_deal", lambda *_: 7)
    return await ada.command("elevens puzzle", grade="expert")


async def test_a_puzzle_is_easy_at_first_and_then_as_last_asked(ada):
    for options, grade in [({}, "easy"), ({"grade": "hard"}, "hard"), ({}, "hard")]:
        assert f"Open Elevens, {grade}" in (await ada.command("elevens puzzle", **options)).text
    assert "How to think" in (await ada.command("elevens rules")).text


async def test_a_puzzle_keeps_its_grade_through_the_question_and_the_next_game(ada, board):
    await ada.move(board, *written(solve(dealt(OPEN_ELEVENS, 7)).line[:1]))
    new = await ada.press(await ada.command("elevens puzzle", grade="medium"), "New game")
    await ada.press(new, "Give up")
    await ada.press(new, "Yes")
    await ada.press(new, "New game")
    assert "Open Elevens, medium" in new.text and "Restart" in new.labels


async def test_a_hint_says_that_the_win_has_gone_and_go_back_returns_to_it(ada, board):
    await ada.move(board, *written(losing_line(dealt(OPEN_ELEVENS, 7))[:-1]))
    await ada.press(board, "Hint")
    assert "No win is in reach" in board.text
    await ada.press(board, "Go back")
    assert "win is in reach. Last time, " in board.text and "lost it. Try 2." in board.text
    await ada.press(board, "Hint")
    assert "No win" not in board.text


async def test_a_puzzle_that_is_opened_by_its_number_has_its_grade(ada):
    for deal, title in [(7, "Open Elevens, expert ·"), (20480, "Open Elevens ·")]:
        board = await ada.command("elevens start", variant="open-elevens", deal=str(deal))
        assert title in board.text and "Restart" in board.labels


async def test_a_stuck_fourteen_out_drops_its_cards_for_its_controls(ada):
    game = recorded("fourteen-out", "stuck")[0]
    board = await ada.command("elevens start", variant="fourteen-out", deal=game["deal"])
    await ada.move(board, *plays(game))
    assert not board.cards and {"Undo", "Review", "New game"} <= set(board.labels)
