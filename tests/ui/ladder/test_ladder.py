import re

import pytest

from bot.rules.game import Game
from tests.puzzles import end, end_turn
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
        assert ("Up to rung 2" in board.text) == (rating == 220)
        assert board.labels == ["Next", "Challenge"]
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
    why = "- The 4♣ needs the last 7, but lies on top of it.\n\nA winning move was **4♣ + 7♣**"
    assert why in board.text and board.labels == ["Next", "Try again", "Show solution", "Challenge"]
    assert "with 4♦ + 7♣. The 7♣ had to go with the 4♣." in board.text
    assert [b["disabled"] for b in board.buttons[:5]] == [True] * 4 + [False] and not board.cards
    await ada.press(board, "Show solution")
    assert "from the start: ①\xa04♣ + 7♣.\n" in board.text
    await ada.press(board, "Back")
    assert why in board.text
    await ada.press(board, "Try again")
    assert board.cards == dealt and "unrated" in board.text
    assert "Solved" in (await ada.command("ladder pick", cards="4c 7c")).text


async def test_a_solution_begins_with_the_players_good_moves_and_can_be_followed(ada, puzzles):
    puzzles.append(layout("7S/2C/3C 8C 9C 9S/4C/2S 7C 4D"))
    await ada.move(board := await ada.command("ladder play"), "3C+8C", "4D+7C")
    await ada.press(board, "Show solution")
    line = re.findall(r"(\w+)([♣♠♥♦]) \+ (\w+)([♣♠♥♦])", board.text)
    assert line[0] == ("3", "♣", "8", "♣") and board.picture
    await ada.press(board, "Try again")
    for cards in line:
        answer = await ada.command("ladder pick", cards="{}{} {}{}".format(*cards))
    assert "Solved" in answer.text


async def test_a_puzzle_with_court_cards_has_its_lesson(ada, puzzles):
    puzzles.append(DEEP)
    assert "mind which you park first" in (await ada.command("ladder play")).text


@pytest.mark.parametrize("button", ["Next", "Try again"])
async def test_a_second_tap_does_nothing_to_the_puzzle_that_the_first_brought(
    ada, puzzles, clock, button
):
    puzzles += [SMALL, SMALL]
    await ada.move(board := await ada.command("ladder play"), "4D+7C")
    await ada.press(board, button)
    fresh = board.buttons
    clock.now += 0.6
    for card in ("4D", "7C"):
        await ada.press(board, card)
        assert board.buttons == fresh
    clock.now += 0.2
    await ada.press(board, "4C")
    assert "Solved" in board.text


async def test_a_button_makes_a_whole_move_and_none_tells_which_wins(ada, puzzles):
    puzzles.append(SMALL)
    cards = (board := await ada.command("ladder play")).buttons[:4]
    labels = [button["label"].replace("\ufe0e", "") for button in cards]
    assert labels == ["4♣ + 7♣", "4♦ + 7♣", "7♣", "6♣"]
    assert [button["disabled"] for button in cards] == [False, False, False, True]
    assert len({button["style"] for button in cards}) == 1
    await ada.press(board, "7C")
    assert "**7♣** selected" in board.text
    await ada.press(board, "4C")
    assert "Solved" in board.text and board.picture.description == "Cleared: 10 of 10."


async def test_a_second_tap_or_an_older_screen_makes_no_move(services, ada, puzzles, clock):
    puzzles.append(layout("7S/2C/3C 8C 9C 9S/4C/2S 7C 4D"))
    board, older = [await ada.command("ladder play") for _ in range(2)]
    await ada.press(board, "3C")
    clock.now += 0.6
    for card in ("2C", "4D", "9C"):  # The card that took the 3♣'s place, another, and a selection.
        await ada.press(board, card)
    assert "selected" not in board.text
    await ada.press(older, "4D")
    assert "was out of date" in older.text and older.cards == board.cards == [
        "2C",
        "9C",
        "2S",
        "7C",
        "4D",
    ]
    clock.now += 0.2
    await ada.press(board, "2C")
    assert "2C" not in board.cards


async def test_the_first_puzzle_of_rung_3_teaches_the_method(services, ada):
    for _ in range(5):
        await end_turn(services, await services.ladder.open(ada.id, "Ada", None), solved=True)
    board = await ada.command("ladder play")
    assert "what covers that" in board.text
    await end(ada, board, solved=True)
    await ada.press(board, "Next")
    assert "Rung 3" in board.text and "what covers that" not in board.text


async def test_a_try_that_the_next_puzzle_has_ended_points_to_the_ladder(ada, puzzles):
    puzzles.append(SMALL)
    await ada.move(board := await ada.command("ladder play"), "4D+7C")
    await ada.press(board, "Try again")
    await ada.command("ladder play")
    assert "`/ladder play` opens" in (await ada.press(board, "4C")).text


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
    assert "block the way: four of clubs (on seven of spades)." in board.text


async def test_the_buttons_of_an_earlier_try_still_show_that_try(ada, puzzles):
    puzzles.append(DEEP)
    await ada.move(board := await ada.command("ladder play"), "4H+7D")
    await ada.press(board, "Try again")
    missed = await ada.command("ladder pick", cards="4h 7d")
    await ada.press(board, "Give up")
    await ada.press(board, "Try again")
    await end(ada, board, solved=True)
    await ada.press(missed, "Show solution")
    assert "①" in missed.text and "Cleared: 0 of 18." in missed.picture.description


async def test_the_small_print_explains_the_first_ratings_and_statistics_lead_with_them(ada):
    await end(ada, board := await ada.command("ladder play"), solved=False)
    assert "never falls below 100" in board.text
    await ada.press(board, "Next")
    await end(ada, board, solved=True)
    assert "first 10 puzzles count double" in board.text
    figures = (await ada.command("elevens stats")).picture.description
    assert figures.startswith("Ladder rating: 140. Best rating: 140. Puzzles solved: 1 of 2.")
