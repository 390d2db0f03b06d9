import re

import pytest

from bot.rules.solver import solve
from bot.rules.typed import read_move
from bot.rules.variants import OPEN_ELEVENS
from bot.services.play import Target
from tests.dailies import DAY, Entrant, losing_line
from tests.puzzles import position_on
from tests.tables import dealt, plays, recorded, written


@pytest.fixture
async def stuck(ada):
    board = await ada.command("elevens start", variant="open-elevens", deal="7")
    await ada.move(board, *written(losing_line(dealt(OPEN_ELEVENS, 7))))
    return board


async def walk_through(person, shown):
    pages = [shown.text]
    while not shown.button("Forward")["disabled"]:
        await person.press(shown, "Forward")
        pages.append(shown.text)
    return pages


async def test_it_opens_on_the_losing_move_with_the_nearest_better_one_and_the_knot(ada):
    board = await ada.command("elevens start", variant="open-elevens", deal="547640")
    await ada.move(board, "AH+TD", "4D+7C")
    await ada.command("elevens resign")
    review = await ada.press(board, "Review")
    assert re.search(r"move 2.*played 4♦ . 7♣.*\*\*4. . 7♣", review.text) and review.picture
    await ada.press(review, "Show why")
    assert "lies" in review.text and review.button("Forward")["disabled"]


async def test_the_chart_goes_last_and_the_pages_outlast_going_back(ada, bo, stuck):
    assert "someone else's" in (await bo.press(stuck, "Review")).text
    review = await ada.press(stuck, "Review")
    pages = [review.text]
    while not review.button("Next")["disabled"]:
        await ada.press(review, "Next")
        pages.append(review.text)
    assert "which lost the game" in pages[0] and "is red" in review.picture.description
    await ada.press(stuck, "Go back")
    await ada.press(stuck, "Hint")
    await ada.command("elevens pick", cards=re.search(r"Hint: \w+ (.*?)\.", stuck.text)[1])
    await ada.press(review, "Previous")
    assert review.text.splitlines()[0] == pages[-2].splitlines()[0]
    assert "going on again" in (await ada.press(review, "Show solution")).text


async def test_a_deep_loss_is_played_out_at_no_cost(services, ada, stuck):
    review = await ada.press(stuck, "Review")
    await ada.press(review, "Show why")
    assert " lies " in (await walk_through(ada, review))[-1]
    assert (await services.play.look(Target(ada.id))).assists == 0


async def test_the_solution_wins_as_far_as_finish_for_one_assist_in_all(services, ada, stuck):
    review = await ada.press(stuck, "Review")
    assert "counts as one assist" in review.text
    await ada.press(review, "Show solution")
    pages = await walk_through(ada, review)
    practice = await ada.press(review, "Try from here")
    for page in pages:
        assert "Finish" not in practice.labels
        move = read_move(await position_on(ada, practice), re.search(r"\*\* (.*?)\.", page)[1])
        await ada.move(practice, *written([move]))
    await ada.press(practice, "Finish")
    assert "You won" in practice.text and "Practice" in practice.text
    own = await services.play.look(Target(ada.id))
    assert (own.outcome, own.assists) == ("stuck", 1)
    assert "Games: 1. Wins: 0." in (await ada.command("elevens stats")).picture.description


async def test_the_ending_and_the_review_agree_on_what_was_luck(ada):
    board = await ada.command("suitelevens start", deal="33")
    await ada.move(board, "2C+9C", "4H+7H", "2H+9H", "JH", "KH")
    review = await ada.press(board, "Review")
    assert "(J♥) lost it" in board.text and "Well chosen: **J♥**" in review.text
    assert "bad luck" in board.text and "bad luck" in review.text
    assert "hindsight" in (await ada.press(review, "Try from here")).text
    await ada.press(review, "Show solution")
    assert "hindsight" in review.text


async def test_each_try_at_practice_has_its_own_clock_and_assists(services, clock, ada, stuck):
    practice = await ada.press(await ada.press(stuck, "Review"), "Try from here")
    for label in ("Hint", "Give up", "Yes"):
        await ada.press(practice, label)
    clock.now += 3600
    await ada.press(practice, "Try again")
    saved = await services.play.elsewhere(ada.id)
    assert (saved.assists, saved.started_at) == (0, clock.now)


async def test_a_daily_can_be_practised_only_once_it_has_closed(room, services, ada, clock):
    entrant = Entrant(services, ada.id, server=room.server.id)
    await entrant.get_stuck()
    board = await ada.command("daily play")
    assert "can still earn 2 points" in board.text and "Review" not in board.labels
    clock.now += DAY
    table = (await ada.command("daily standings", period="yesterday")).text
    practice = await ada.press(await ada.command("daily review"), "Try from here")
    await ada.press(practice, "Hint")
    assert (await ada.command("daily standings", period="yesterday")).text == table


async def test_after_a_win_the_solution_is_there_too(ada):
    board = await ada.command("elevens start", variant="open-elevens", deal="7")
    await ada.move(board, *written(solve(dealt(OPEN_ELEVENS, 7)).line))
    review = await ada.press(board, "Review")
    assert "Well found" in review.text and "assist" not in review.text
    await ada.press(review, "Show solution")
    assert "Solution" in review.text


async def test_where_no_choice_matters_the_review_says_that_the_deal_decided(ada):
    game = recorded("elevens", "stuck")[-1]
    await ada.move(board := await ada.command("elevens start", deal=game["deal"]), *plays(game))
    assert "The deal decides" in (await ada.press(board, "Review")).text
