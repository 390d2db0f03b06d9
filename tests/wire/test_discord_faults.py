"""The real process against a Discord that misbehaves."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.ui.desk import MOST_IN_FLIGHT
from tests.tables import exposed, plays, recorded
from tests.wire.player import Player
from tests.wire.process import WarmProcess, until
from tests.wire.standin import Discord, Fault, channel_of, server_id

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
    async with Discord(shards=2) as discord, WarmProcess(discord, tmp_path):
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
    assert "Puzzle 1 of 5" in (await guest.command("daily play")).text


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


async def test_an_answer_that_hangs_freezes_no_board(discord, ada, board):
    await ada.press(board, "7S")
    discord.faults.append(hang := Fault(ANSWERS, delay=600))
    await ada.tap(board, "4C")
    await until(lambda: not hang.times)
    await ada.press(board, "6H")
    assert "7S" not in board.cards and "6♥" in board.text
    discord.missed = 0


async def test_a_dropped_connection_is_tried_again_at_once(discord, ada, board):
    await ada.press(board, "7S")
    discord.faults.append(Fault(ANSWERS, drops=True))
    await ada.press(board, "4C")
    assert "7S" not in board.cards and board.png.endswith(b"IEND\xaeB`\x82")


@pytest.mark.parametrize("fault", [{"status": 502}, {"drops": True}])
async def test_an_answer_that_arrived_counts_whatever_its_receipt(discord, bot, ada, fault):
    discord.faults.append(Fault(ANSWERS, lands=True, **fault))
    await ada.command("daily play")
    await until(lambda: "Answered interaction" in bot.log)
    assert "can't read" in (await ada.command("daily pick", cards="?")).text


async def test_where_uploads_are_refused_it_plays_in_words_and_stops_trying(discord, ada):
    refusal = Fault(ANSWERS, 403, 400001, times=9, when=lambda body, png: png)
    discord.faults.append(refusal)
    board = await ada.command("elevens start", deal="15891")
    await ada.move(board, "7S+4C")
    assert "Row 1: two of clubs" in board.text and refusal.times == 8


async def test_a_name_that_automod_blocks_jams_no_party(discord, ada):
    discord.faults.append(Fault(ANSWERS, 400, 200000, times=9, when=lambda b, _: "Rude" in str(b)))
    table = await ada.command("elevens party")
    await Player(discord, name="Rude").press(table, "Join")
    await ada.press(table, "Start")
    assert len(table.cards) == 9 and "Someone" in table.text


async def test_the_alt_text_is_on_the_embed_too(board):
    assert board.fields["embeds"][0]["image"]["description"].startswith("Row 1")


@pytest.mark.parametrize(
    "fault",
    [
        {"body": {"retry_after": 4, "global": True}},
        {"headers": {"Retry-After": "4"}},  # With no Via it is Cloudflare's.
    ],
)
async def test_posts_wait_as_long_as_they_are_told_and_resume(discord, bot, fault):
    discord.faults.append(limit := Fault(POSTS, 429, **fault))
    first, second = (Player(discord, server, admin=True) for server in discord.servers)
    await first.set_up_daily()
    await until(lambda: not limit.times)
    told = limit.struck + 4
    await until(lambda: "429" in bot.log or "rate limit" in bot.log)
    for admin in (first, second):  # A set-up ends a server's own pause, but not Discord's.
        await admin.set_up_daily()
    await until(lambda: len(discord.posts) == 2)
    assert min(discord.channel_requests) > told


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ({"status": 429, "body": {"retry_after": 600}}, "rate limited"),
        (
            {"status": 400, "body": {"message": "No user installs"}},
            "No user installs (HTTP 400, code 0). Tick",
        ),
        ({"status": 400, "body": {"message": "Too long"}}, "code 0). The next start"),
    ],
)
async def test_a_sync_that_fails_blocks_no_login(discord, tmp_path, fault, logged):
    discord.faults.append(Fault("PUT applications/*", **fault))
    async with WarmProcess(discord, tmp_path) as bot:
        assert (await Player(discord).command("elevens start")).cards and logged in bot.log


async def test_commands_are_synced_only_when_they_differ(discord, bot):
    await until(lambda: discord.commands)
    discord.commands[0]["popularity"] = discord.commands[0]["options"][0]["popularity"] = 1
    await bot.crash_and_restart()
    assert discord.syncs == 1
    discord.commands.pop()
    await bot.crash_and_restart()
    assert discord.syncs == 2


@pytest.mark.sqlite
async def test_a_removal_during_a_lost_session_is_noticed(discord, bot):
    def left():
        with closing(sqlite3.connect(bot.database)) as file:
            return file.execute("SELECT id FROM servers WHERE left_at IS NOT NULL").fetchall()

    for server in discord.servers:
        await Player(discord, server).command("daily play")
    gone, discord.forgets_sessions = discord.servers.pop(), True
    await discord.drop()
    await until(left)
    assert left() == [(gone,)]
    guest = Player(discord, gone, installed_by_user=True)
    assert "Puzzle 1 of 5" in (await guest.command("daily play")).text


async def test_set_up_works_for_a_channel_that_is_not_in_the_cache(discord, bot):
    channel = channel_of(discord.servers[0]) | {"guild_id": str(discord.servers[0])}
    await discord.dispatch(0, "CHANNEL_DELETE", channel)
    assert "is set up" in (await Player(discord, admin=True).set_up_daily()).text


async def test_eight_fast_players_lose_no_press_to_delays_drops_and_errors(discord, bot):
    rng, game = Random(1), recorded("suit-elevens", "won")[0]
    players = [Player(discord) for _ in range(8)]
    boards = [await each.command("suitelevens start", deal=game["deal"]) for each in players]
    mishaps = [{"drops": True}, {"drops": True, "lands": True}, {"status": 502, "lands": True}]
    for _ in range(200):
        mishap = rng.choice([*mishaps, {"status": 500}]) if rng.random() < 0.1 else {}
        discord.faults.append(Fault(ANSWERS, delay=rng.uniform(0.1, 0.3), **mishap))

    async def play(player, board):
        taps = []
        for card in "+".join(plays(game)[:12]).split("+"):
            await until(lambda card=card: card in board.cards)
            taps.append(await player.tap(board, card))
            await asyncio.sleep(0.15)
        await until(lambda: all(tap.kind for tap in taps))
        assert not [tap for tap in taps if tap.kind == 4]
        await until(lambda: board.cards == exposed(game["steps"][11]))

    await asyncio.gather(*map(play, players, boards))
    discord.faults.clear()
    for player, board in zip(players, boards, strict=True):
        saved = await player.command("elevens show")
        assert (board.buttons, board.png) == (saved.buttons, saved.png)


async def test_a_connection_that_drops_during_login_loses_no_server(discord, bot):
    await Player(discord, admin=True).set_up_daily()
    await bot.stop()
    discord.drops_a_login = True
    await bot.launch()
    await until(lambda: bot.log.count("Ready as") == 2)
    await Player(discord, admin=True).set_up_daily()
    requests = len(discord.channel_requests)
    await until(lambda: len(discord.channel_requests) > requests)


async def test_in_a_rush_everyone_is_acknowledged_and_then_answered(discord, bot):
    discord.deadline = 60
    answers = await asyncio.gather(*(Player(discord).command("bowling start") for _ in range(300)))
    assert all(answer.png and not answer.private for answer in answers)


@pytest.mark.parametrize("fault", [{"delay": 4.2}, {"drops": True}, {"status": 502}])
async def test_a_follow_up_that_may_have_arrived_is_not_repeated(discord, bot, ada, fault):
    table = await ada.command("elevens party")
    await Player(discord).press(table, "Join")
    await ada.press(table, "Start")
    discord.faults.append(Fault("POST webhooks/*", lands="delay" not in fault, **fault))
    press = await ada.tap(table, "Leave")
    done = f"Answered interaction {max(discord.interactions)}"
    await until(lambda: done in bot.log or "did not take" in bot.log)
    assert len(press.follow_ups) == 1


@pytest.mark.sqlite
async def test_a_board_that_was_deferred_in_private_follows_a_typed_move(discord, bot, ada, board):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        blockers = [asyncio.create_task(Player(discord).command("bowling start")) for _ in range(3)]
        await asyncio.sleep(0.05)
        showing = asyncio.create_task(ada.command("elevens show"))
        await until(lambda: [*discord.interactions.values()][-1].kind == 5)
    shown, *_ = await asyncio.gather(showing, *blockers)
    await until(lambda: bot.log.count("Answered interaction") == 5)
    await ada.command("elevens pick", cards="7s 4c")
    await until(lambda: "7S" not in shown.cards)
    assert not shown.private
