import pytest

from bot.rules.game import Game
from tests.puzzles import end
from tests.tables import layout

SMALL = layout("2C/7S/4C 9C/4D AC/5C/7C TC/6C")
DEEP = layout("9C/4C/2D QD/8H/7H/3H 3D/QC/7D KD/4H 9H/JD JC/KH/8S/2H")


@pytest.fixture
def puzzles(services, monkeypatch):
    """Those that the ladder sets, before it goes back to its stock."""
    coming, take = [], services.ladder.stock.take

    async def next_one(rung):
        return Game.begin(coming.pop(0)) if coming else await take(rung)

    monkeypatch.setattr(services.ladder.stock, "take", next_one)
    return coming


async def test_a_climb_to_the_second_rung_through_a_restart(room, ada):
    board = await ada.command("ladder play")
    assert board.private and board.labels == ["Rules", "Give up"] and "Never leave" in board.text
    for rating in (140, 180, 220):
        await end(ada, board, solved=True)
        assert board.text.startswith("✅ **Solved!**") and f"**{rating}** (+40)" in board.text
        assert ("Up to rung 2" in board.text) == (rating == 220) and board.labels == ["Next"]
        await ada.press(board, "Next")
    await room.restart()
    again = await ada.command("ladder play")
    assert again.cards == board.cards and "Rung 2" in again.text and "Never" not in again.text
    assert "🥇 __**Ada**__ is rated 220" in (await ada.command("ladder standings")).text
    figures = (await ada.command("elevens stats")).picture.description
    assert "Ladder rating: 220." in figures and "100, 140, 180, 220" in figures


async def test_a_miss_says_why_and_leads_to_the_solution_and_another_try(ada, puzzles):
    puzzles.append(SMALL)
    board = await ada.command("ladder play")
    dealt = board.cards
    await ada.move(board, "4D+7C")
    assert "The 4♣ now lies on the last 7.\n**4♣ + 7♣** was right." in board.text
    assert board.labels == ["Next", "Try again", "Show solution"] and not board.cards
    await ada.press(board, "Show solution")
    assert "the starred 4♣ + 7♣" in board.text
    await ada.press(board, "Try again")
    assert board.cards == dealt and "unrated" in board.text
    assert "Solved" in (await ada.command("ladder pick", cards="4c 7c")).text


async def test_a_large_knot_is_played_out_until_a_small_one_shows(ada, puzzles):
    puzzles.append(DEEP)
    board = await ada.command("ladder play")
    assert "mind which you park first" in board.text
    await ada.move(board, "4H+7D")
    await ada.press(board, "Show why")
    while not board.button("Forward")["disabled"]:
        await ada.press(board, "Forward")
    assert "lies" in board.text and "Show solution" in board.labels


async def test_giving_up_is_a_miss_and_typing_gets_no_hint(ada):
    board = await ada.command("ladder play")
    assert "no hints" in (await ada.command("elevens hint")).text
    await ada.press(board, "Give up")
    assert "counts as a miss" in board.text
    await ada.press(board, "Yes")
    assert board.text.startswith("❌ **Missed") and "Show solution" in board.labels
    assert "has ended" in (await ada.command("ladder pick", cards="4 7")).text


async def test_in_words_a_miss_has_the_position_and_the_reason(services, ada, puzzles):
    await services.profiles.change(ada.id, "text_only", True)
    puzzles.append(SMALL)
    await ada.move(board := await ada.command("ladder play"), "4D+7C")
    assert not board.picture and "last 7" in board.text
    assert "Row 1: four of clubs (on seven, two), nine of clubs." in board.text


async def test_the_buttons_of_an_earlier_try_still_show_that_try(ada, puzzles):
    puzzles.append(DEEP)
    await ada.move(board := await ada.command("ladder play"), "4H+7D")
    await ada.press(board, "Try again")
    missed = await ada.command("ladder pick", cards="4h 7d")
    await ada.press(board, "Give up")
    await ada.press(board, "Try again")
    await end(ada, board, solved=True)
    await ada.press(missed, "Show why")
    assert "Why 4♥" in missed.text


async def test_the_small_print_explains_the_first_ratings_and_statistics_lead_with_them(ada):
    await end(ada, board := await ada.command("ladder play"), solved=False)
    assert "never falls below 100" in board.text
    await ada.press(board, "Next")
    await end(ada, board, solved=True)
    assert "first 10 puzzles count double" in board.text
    figures = (await ada.command("elevens stats")).picture.description
    assert figures.startswith("Ladder rating: 140. Best rating: 140. Puzzles solved: 1 of 2.")
