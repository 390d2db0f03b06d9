"""A ladder puzzle, set for the channel."""

import re

import pytest

from bot.services.contests.contests import feat_of
from bot.services.errors import Refused
from bot.services.play import Target
from bot.services.reviews import Point
from bot.storage.servers import WORLD
from tests.dailies import DAY, sweep_for
from tests.puzzles import end, end_turn, play_five


@pytest.fixture
async def solved(ada):
    await end(ada, board := await ada.command("ladder play"), solved=True)
    return board


@pytest.fixture
async def post(ada, solved):
    return await ada.press(solved, "Challenge")


def contest_of(post):
    return int(post.button("Play")["custom_id"].split(":")[1])


async def test_the_message_fills_with_names_and_never_shows_a_move(room, ada, bo, post):
    assert not post.private and "**Ada** solved this rung 1 puzzle" in post.text
    picture, cy = post.picture, room.seat("Cy")
    for player, solves in ((bo, False), (cy, True)):
        board = await player.press(post, "Play")
        assert board.private and board.picture.description == picture.description
        await end(player, board, solved=solves)
    assert post.text.splitlines()[1:3] == ["✅ Cy", "❌ Bo"] and post.picture.id == picture.id
    assert (
        not re.search("[♣♠♥♦]", post.text)
        and "You set this" in (await ada.press(post, "Play")).text
    )


async def test_a_missed_puzzle_can_be_set_too(ada):
    await end(ada, board := await ada.command("ladder play"), solved=False)
    assert "**Ada** missed this rung 1 puzzle" in (await ada.press(board, "Challenge")).text


async def test_a_try_is_explained_and_can_be_repeated_but_counts_once(services, bo, post):
    own = await bo.command("ladder play")
    await end(bo, board := await bo.press(post, "Play"), solved=False)
    assert "A winning move was" in board.text
    assert board.labels == ["Try again", "Show solution", "The ladder"]
    await bo.press(board, "Try again")
    await end(bo, board, solved=True)
    assert "Missed" in (await bo.press(post, "Play")).text and "✅" not in post.text
    assert (await bo.command("ladder play")).cards == own.cards
    assert (await services.stats.of(bo.id, None)).ratings == ()


async def test_the_solution_waits_for_the_end_of_the_try(services, bo, post):
    own = (await services.contests.enter(contest_of(post), bo.id, "Bo")).own
    with pytest.raises(Refused):
        await services.reviews.solution(Target(bo.id, own.game_id), Point(1, 0))


async def test_a_double_tap_posts_it_once(ada, solved, post):
    assert "just posted" in (await ada.press(solved, "Challenge")).text


async def test_forget_takes_a_name_off_and_buys_no_second_try(services, ada, bo, post):
    await end(bo, await bo.press(post, "Play"), solved=False)
    for player in (ada, bo):
        await services.privacy.forget(player.id)
        assert "has ended" in (await player.press(post, "Play")).text
    await bo.press(post, "Refresh")
    assert "Bo" not in post.text and "**Someone** set this" in post.text


async def test_a_long_list_ends_in_a_count(services, ada, post):
    for user_id in range(1, 65):
        own = (await services.contests.enter(contest_of(post), user_id, "*" * 32)).own
        turn = await services.play.show(Target(user_id, own.game_id))
        await end_turn(services, turn, solved=user_id % 2)
    await ada.press(post, "Refresh")
    for line in post.text.splitlines()[1:3]:
        assert line.count(", ") + 1 + int(re.search(r"and (\d+) more$", line)[1]) == 32


async def test_it_closes_after_a_week(room, services, bo, post, clock):
    board, contest_id = await bo.press(post, "Play"), contest_of(post)
    clock.now += 7 * DAY
    assert "`/ladder play`" in (await room.seat("Cy").press(post, "Play")).text and not post.buttons
    await end(bo, board, solved=True)
    assert "unranked" in board.text
    assert not (await services.contests.scoreboard(contest_id)).solved.players
    clock.now += 7 * DAY
    await sweep_for(services, days=15)
    assert not await services.privacy.knows(bo.id)


async def test_only_a_rated_puzzle_that_has_ended_can_be_set(services, ada):
    five = await play_five(services, ada.id, "+", WORLD)
    rated = await services.ladder.open(ada.id, "Ada", None)
    for turn in (five, rated):
        with pytest.raises(Refused):
            feat_of(turn.saved)


async def test_another_try_says_that_it_does_not_count(bo, post):
    await end(bo, board := await bo.press(post, "Play"), solved=False)
    assert "does not count for the challenge" in board.text
    await bo.press(board, "Try again")
    assert "This try does not count" in board.text
