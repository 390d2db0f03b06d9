import asyncio

import pytest

from bot.rules.solver import solve
from bot.rules.variants import SUIT_ELEVENS
from bot.services.play import Target
from tests.dailies import DAY, sweep_for
from tests.tables import dealt, exposed, plays, recorded, written

GAME = recorded("suit-elevens", "won")[0]


@pytest.fixture
async def won(services, ada, clock):
    await ada.command("suitelevens start", deal=GAME["deal"])
    clock.now += 100
    for move in plays(GAME):
        await services.play.pick(Target(ada.id), move)
    return await ada.command("elevens show")


@pytest.fixture
async def post(ada, won):
    return await ada.press(won, "Challenge")


async def test_a_friend_gets_the_deal_once_beside_their_free_game(room, ada, bo, post):
    assert not post.private and "52 cards cleared · no assists · 1:40" in post.text
    assert "chose this deal" in post.text and "You set this" in (await ada.press(post, "Play")).text
    free = await bo.command("elevens start")
    board = await bo.press(post, "Play")
    await bo.move(board, plays(GAME)[0])
    await room.restart()
    board = await bo.press(post, "Play")
    assert board.private and board.cards == exposed(GAME["steps"][0])
    await bo.move(board, *plays(GAME)[1:])
    assert "Place **1** of 2" in board.text and board.labels == [
        "Review",
        "Standings",
        "Play my game",
    ]
    assert "🥇 **Bo** cleared 52" in post.text
    assert (await bo.command("elevens show")).cards == free.cards
    assert "Games: 0" in (await bo.command("elevens stats")).picture.description


async def test_two_who_finish_at_the_same_instant_both_appear(room, services, ada, post):
    contest_id = int(post.button("Play")["custom_id"].split(":")[1])

    async def win(user_id):
        own = (await services.contests.enter(contest_id, user_id, f"Friend {user_id}")).own
        for move in plays(GAME):
            await services.play.pick(Target(user_id, own.game_id), move)

    await asyncio.gather(win(1), win(2))
    await ada.press(post, "Refresh")
    assert post.text.count("🥇") == 2 and "🥉 **Ada**" in post.text


async def test_it_is_posted_again_only_after_a_while_and_keeps_its_table(ada, bo, won, post, clock):
    await bo.press(post, "Play")
    assert "just posted" in (await ada.press(won, "Challenge")).text
    clock.now += 61
    assert "**Bo** has started" in (await ada.press(won, "Challenge")).text


async def test_a_challenger_who_is_forgotten_leaves_it_to_the_others(services, ada, bo, post):
    await services.privacy.forget(ada.id)
    assert (await bo.press(post, "Play")).cards and "Ada" not in post.text


async def test_it_closes_after_a_week_and_is_erased_after_another(room, services, bo, post, clock):
    board = await bo.press(post, "Play")
    clock.now += 7 * DAY
    assert "has closed" in (await room.seat("Cy").press(post, "Play")).text and not post.buttons
    await bo.move(board, plays(GAME)[0])
    assert "unranked" in board.text
    clock.now += 7 * DAY
    await sweep_for(services, days=15)
    assert not await services.privacy.knows(bo.id)


async def test_an_attempt_has_no_verdict_to_go_back_to(ada, bo):
    lost = recorded("suit-elevens", "stuck")[-1]
    await ada.move(own := await ada.command("suitelevens start", deal=lost["deal"]), *plays(lost))
    board = await bo.press(await ada.press(own, "Challenge"), "Play")
    await bo.move(board, *plays(lost))
    assert board.labels == ["Undo", "Standings", "Play my game"] and "could" not in board.text


async def test_a_stuck_entrant_behind_a_win_is_promised_no_better_place(services, ada, bo):
    lost = recorded("suit-elevens", "stuck")[-1]
    await ada.command("suitelevens start", deal=lost["deal"])
    for move in written(solve(dealt(SUIT_ELEVENS, int(lost["deal"]))).line):
        await services.play.pick(Target(ada.id), move)
    board = await bo.press(await ada.press(await ada.command("elevens show"), "Challenge"), "Play")
    await bo.move(board, *plays(lost))
    assert "No moves left" in board.text and "raise your place" not in board.text
