"""A daily stays with its own server, and needs that server to have the bot."""

import csv
from dataclasses import replace

import pytest

from bot.services.errors import DailyClosed
from bot.storage.servers import WORLD, Server
from bot.ui.refusals import refusal_screen
from tests.dailies import DAY, Entrant
from tests.puzzles import end, play_five
from tests.ui.daily.test_five import posts

ELSEWHERE = 100


@pytest.fixture
def without_the_bot(room, monkeypatch):
    return lambda: monkeypatch.setattr(room.env.bot, "get_guild", lambda _: None)


async def test_without_the_bot_members_play_the_world_and_see_no_names(
    ada, bo, set_up, without_the_bot
):
    without_the_bot()
    assert "oauth2/authorize" in (await set_up(game="five")).text
    assert "The world's Five" in (await ada.command("daily play")).text
    await ada.command("ladder play")
    assert "Your rating is **100**" in (await bo.command("ladder standings")).text


async def test_an_open_attempt_is_finished_without_the_bot(ada, bo, set_up, without_the_bot):
    await set_up(game="five")
    await end(ada, await ada.command("daily play"), solved=True)
    without_the_bot()
    assert "Daily #1: The Five · Puzzle 2" in (await ada.command("daily play")).text
    assert "The world's Five" in (await bo.command("daily play")).text


async def test_until_its_shard_is_ready_a_stored_server_has_the_bot(room, services):
    await services.membership.joined(ELSEWHERE)
    await (bot := room.env.bot).setup_hook()
    assert bot.is_in(ELSEWHERE)
    await bot.on_shard_ready(0)
    assert not bot.is_in(ELSEWHERE) and bot.is_in(room.server.id)


async def test_an_attempt_brought_to_another_server_stays_with_its_own(room, services, ada):
    await services.calendar.set_up(Server(ELSEWHERE, five=True))
    await play_five(services, ada.id, "+++", ELSEWHERE)
    await services.daily.board_sent(
        (await services.daily.open(ELSEWHERE, ada.id, "At home")).saved.id
    )
    await end(ada, board := await ada.command("elevens show"), solved=True)
    await ada.press(board, "Next")
    await end(ada, board, solved=True)
    table = await ada.press(board, "Standings")
    assert "**At home**__ has 10 points" in table.text and not table.labels
    assert "another server's daily" in (await ada.press(board, "Share")).text and not posts(room)


async def test_a_new_name_reaches_the_post_and_the_ladder(room, services, ada, set_up, wait):
    await set_up(game="five")
    await play_five(services, ada.id, "+", room.server.id)
    await services.ladder.open(ada.id, f"Player {ada.id}", room.server.id)
    await wait()
    await ada.command("daily play")
    await wait(10)
    assert "Ada" in posts(room)[0].text and "Ada" in (await ada.command("ladder standings")).text


async def test_change_alters_only_what_it_is_given_and_resumes_the_posts(room, admin, set_up):
    assert "give a `channel`" in (await admin.command("daily-admin change", time="7")).text
    await set_up(game="five", language="de", role=(role := room.server.create_role("Players")))
    before, _ = await room.services.calendar.status(room.server.id)
    await admin.command("daily-admin off")
    await admin.command("daily-admin off")
    assert "can't read" in (await admin.command("daily-admin change", time="soon")).text
    await admin.command("daily-admin change", time="7:45")
    after, _ = await room.services.calendar.status(room.server.id)
    assert after == replace(before, minute=465) and after.role_id == role.id


async def test_change_asks_for_a_channel_if_the_paused_one_is_gone(room, admin, set_up):
    await set_up(channel=(doomed := room.server.create_text_channel("doomed")))
    await admin.command("daily-admin off")
    await room.env.bot.get_channel(doomed.id).delete()
    await room.env.settle()
    assert "give a `channel`" in (await admin.command("daily-admin change")).text
    assert (
        "will be posted" in (await admin.command("daily-admin change", channel=room.channel)).text
    )


async def test_an_undo_says_what_is_still_hidden(room, services, ada, admin, set_up, clock):
    await set_up(game="five")
    await play_five(services, ada.id, "+", room.server.id)
    clock.now += DAY
    for _ in range(2):
        second = await admin.command("daily-admin remove", member=ada.member, day="always")
    await admin.press(second, "Undo")
    today = await admin.command("daily-admin remove", member=ada.member, undo=True)
    for answer in (second, today):
        assert "still hidden in Daily #1. `/daily-admin remove` with `day:all`" in answer.text


async def test_a_week_of_both_formats_states_the_rule_that_it_uses(
    room, services, ada, admin, clock
):
    await Entrant(services, 1, server=room.server.id).win()
    await services.calendar.play_next(room.server.id, "five")
    clock.now += DAY
    await play_five(services, 1, "++-", room.server.id)
    assert "fewer assists" in (await ada.command("daily standings", period="week")).text
    export = await (await admin.command("daily-admin export")).picture.read()
    (row,) = csv.DictReader(export.decode("utf-8-sig").splitlines())
    assert (row["points"], row["cleared"]) == ("7", "2")
    clock.now += 7 * DAY
    assert "assists" not in (await ada.command("daily standings", period="week")).text


async def test_one_point_earns_a_medal_and_a_tie_at_the_cut_shows_its_time(
    room, services, ada, set_up
):
    await set_up(game="five")
    await play_five(services, 1, "-----", room.server.id)
    assert "🥇 **Player 1** has 1 point" in (await ada.command("daily standings")).text
    for user_id in range(2, 12):
        await play_five(services, user_id, "++" if user_id > 3 else "+", room.server.id, user_id)
    await play_five(services, 12, "+++", room.server.id)
    table = (await ada.command("daily standings", period="week")).text
    assert "`10.` **Player 2** has 2 points ·\N{NO-BREAK SPACE}0:02" in table


async def test_a_closed_five_of_the_world_goes_by_its_own_name(services, clock):
    await services.calendar.today(WORLD)
    clock.now += DAY
    with pytest.raises(DailyClosed) as refused:
        await services.daily.open(WORLD, 1, "Ada", number=1)
    assert refusal_screen(refused.value).text == "The world's Five #1 has closed."
