"""The real process against a Discord that misbehaves."""

import asyncio

import pytest

from bot.ui.desk import MOST_IN_FLIGHT
from tests.wire.player import Player
from tests.wire.process import BotProcess, until
from tests.wire.standin import Discord, Fault, server_id

ANSWERS, POSTS = "POST interactions/*", "POST channels/*"


async def test_a_dropped_gateway_resumes_and_answers_what_it_missed(discord, ada, board):
    await discord.drop()
    await ada.move(board, "7S+4C")
    assert "7S" not in board.cards and discord.logins == ["identify", "resume"]


@pytest.mark.parametrize("status", [429, 502])
async def test_a_retried_answer_uploads_its_whole_picture(discord, ada, board, status):
    await ada.press(board, "7S")
    before = board.png
    discord.faults.append(Fault(ANSWERS, status))
    await ada.press(board, "4C")
    assert board.png != before and board.png.endswith(b"IEND\xaeB`\x82")


async def test_an_expired_interaction_keeps_its_move_for_the_next_press(discord, bot, ada, board):
    await ada.press(board, "7S")
    before = board.png
    discord.faults.append(Fault(ANSWERS, 404, code=10062))
    await ada.tap(board, "4C")
    await until(lambda: "10062" in bot.log)
    await ada.press(board, "6H")
    assert "7S" not in board.cards and board.png != before


async def test_a_press_behind_a_slow_upload_is_deferred_and_drawn_last(discord, ada, board):
    await ada.press(board, "7S")
    discord.faults.append(slow := Fault(ANSWERS, delay=2.2))
    await ada.tap(board, "4C")
    await until(lambda: not slow.times)
    behind = await ada.tap(board, "6H")
    await asyncio.wait_for(behind.answer, 10)
    assert behind.kind == 6 and "7S" not in board.cards and "6♥" in board.text


async def test_a_flood_slows_only_its_own_player(discord, ada, board):
    discord.faults.append(slow := Fault(ANSWERS, delay=2))
    flood = [await ada.tap(board, "7S")]
    await until(lambda: not slow.times)
    flood += [await ada.tap(board, "7S") for _ in range(39)]
    assert (await Player(discord).command("elevens start", deal="1")).cards
    assert not flood[0].kind
    await until(lambda: all(press.kind for press in flood))
    refused = [press.original for press in flood if press.kind == 4]
    assert len(refused) == 40 - MOST_IN_FLIGHT and all(each.private for each in refused)


async def test_two_shards_serve_their_own_servers(tmp_path):
    async with Discord(shards=2) as discord, BotProcess(discord, tmp_path):
        one, other = (Player(discord, server, admin=True, user_id=7) for server in discord.servers)
        board = await one.command("elevens start")
        assert (await other.command("elevens show")).cards == board.cards
        await asyncio.gather(one.set_up_daily(), other.set_up_daily())
        await until(lambda: len(discord.posts) == 2)
        assert sorted(discord.sockets) == [0, 1]


async def test_a_user_install_plays_where_the_bot_is_no_member(discord, bot):
    guest = Player(discord, server_id(99), installed_by_user=True)
    board = await guest.command("elevens start", deal="15891")
    await guest.move(board, "7S+4C")
    assert board.png and "7S" not in board.cards
    assert "has added me" in (await guest.command("daily play")).text


async def test_a_kill_between_sending_and_recording_a_post_does_not_repeat_it(discord, bot):
    discord.faults.append(Fault(POSTS, 500, delay=20, lands=True))
    admin = Player(discord, admin=True)
    await admin.set_up_daily()
    await until(lambda: discord.posts)
    await bot.crash_and_restart()
    await until(lambda: len(discord.channel_requests) == 2)
    assert len(discord.posts) == 1


async def test_a_post_survives_429_and_5xx_and_a_hung_one_delays_no_other(discord, bot):
    hung, healthy = discord.servers
    discord.faults += [
        Fault(f"POST channels/{hung + 1}/*", 500, delay=60),
        Fault(POSTS, 429),
        Fault(POSTS, 502),
    ]
    for server in (hung, healthy):
        await Player(discord, server, admin=True).set_up_daily()
    await until(lambda: discord.posts)
    (post,) = discord.posts.values()
    assert post.fields["channel_id"] == str(healthy + 1) and post.png


async def test_an_unknown_command_or_button_is_still_answered(ada, board):
    board.buttons[0]["custom_id"] = "from-a-later-version:1"
    for answer in (await ada.press(board, "7S"), await ada.command("elevens juggle")):
        assert answer.private and "don't know" in answer.text


async def test_only_an_admin_sets_up_the_daily(ada):
    assert "Manage Server" in (await ada.set_up_daily()).text
