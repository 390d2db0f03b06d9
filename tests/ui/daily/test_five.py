import discord
import pytest

from bot.rules.variants import OPEN_ELEVENS
from bot.services.daily.week import Plan
from bot.ui.daily.share import share_screen
from tests.dailies import DAY
from tests.puzzles import end, play_five, position_on, right_moves, wrong_moves
from tests.ui.room import Shown


def posts(room):
    return [Shown(each) for each in room.channel.history() if not each.flags.ephemeral]


async def in_dm(person, line, **options):
    return Shown((await person.member.user.slash(line, **options)).response)


async def play(person, board, marks):
    for number, mark in enumerate(marks):
        if number:
            await person.press(board, "Next")
        assert f"Puzzle {number + 1} of 5" in board.text and board.labels == ["Rules", "Give up"]
        await end(person, board, solved=mark == "+")
        assert not {"Try again", "Show solution"} & set(board.labels)


async def test_a_day_from_its_post_to_its_review(room, services, ada, set_up, wait):
    await set_up(game="five")
    await wait()
    (post,) = posts(room)
    await play(ada, board := await ada.press(post, "Play"), "++-+-")
    assert "✅✅❌✅❌" in board.text and "Place **1** of 1 so far ·\xa0**6 points**" in board.text
    assert "✅✅❌✅❌ 6 points" in (await ada.press(board, "Share")).text
    await play_five(services, 2, "+-", room.server.id)
    await wait(DAY)
    post = posts(room)[-1]
    assert "**Ada**" in post.text and "✅❌⬜⬜⬜" in post.text

    review = await ada.press(post, "Review")
    assert "Missed" in review.text and "Puzzle 3 of 5" in review.text and review.picture
    await ada.press(review, "Previous")
    await ada.press(review, "Next")
    await ada.press(review, "Try again")
    await end(ada, review, solved=True)
    await ada.press(review, "Next")
    assert "Daily #1: The Five · Puzzle 4 of 5 · Rung 2 · unrated" in review.text
    await end(ada, review, solved=False)
    assert "⬜⬜✅❌⬜" in review.text
    assert "Rung 1 · unrated" in (await ada.press(post, "Replay")).text
    assert "solved 3 of 5" in (await ada.command("daily stats")).picture.description


async def test_in_a_dm_it_is_the_worlds_and_its_button_works_in_a_server(room, services, ada, bo):
    await ada.member.user.send_dm("hello")
    assert "The world's Five #1" in (await in_dm(ada, "daily play")).text
    turn = await play_five(services, ada.id, "+-+--", league=-1)
    figures = (await in_dm(ada, "daily standings")).picture.description
    assert "Your place: 1." in figures and "2 solved, like you: 1." in figures
    async with services.daily.sharing(turn.saved) as share:
        row = share_screen(share, "Ada")
    await room.env.bot.get_channel(room.channel.id).send(**row.text_and_buttons())
    board = await bo.press(posts(room)[0], "Play")
    assert "The world's Five #1" in board.text
    await end(bo, board, solved=True)
    await bo.press(board, "Next")
    assert "Puzzle 2 of 5" in board.text and "Daily #1" in (await bo.command("daily play")).text


@pytest.fixture
async def welcome(room, monkeypatch):
    guild = room.env.bot.get_guild(room.server.id)
    monkeypatch.setattr(discord.Guild, "system_channel", guild.get_channel(room.channel.id))
    for _ in range(2):
        await room.env.bot.on_guild_join(guild)
    (only,) = posts(room)
    return only


async def test_one_press_on_the_welcome_starts_the_five(room, ada, admin, welcome, wait):
    assert (await ada.press(welcome, "Try a puzzle")).private
    assert "Manage Server" in (await ada.press(welcome, "Post a daily")).text
    answer = await admin.press(welcome, "Post a daily")
    assert "The Five is dealt each day at 12:00" in answer.text and "change` changes" in answer.text
    await wait()
    assert "The Five" in posts(room)[1].text
    again = await admin.press(await admin.command("elevens help"), "Post a daily")
    await wait(60)
    assert "nothing was changed" in again.text and len(posts(room)) == 2


async def test_a_daily_that_was_opened_stays(room, ada, admin, welcome, wait):
    await ada.command("daily play")
    assert "the Five begins with the next" in (await admin.press(welcome, "Post a daily")).text
    await wait()
    await wait(DAY)
    assert ["Suit Elevens" in post.text.splitlines()[0] for post in posts(room)[1:]] == [
        True,
        False,
    ]


async def test_remove_always_needs_no_result_and_can_be_undone(ada, admin):
    answer = await admin.command("daily-admin remove", member=ada.member, day="always")
    assert "removed from the standings" in (await ada.command("daily play")).text
    await admin.press(answer, "Undo")
    assert "removed" not in (await ada.command("daily play")).text


async def test_undoing_one_day_says_that_always_still_holds(room, services, ada, admin, set_up):
    await set_up(game="five")
    await play_five(services, ada.id, "+", room.server.id)
    await admin.command("daily-admin remove", member=ada.member, day="always")
    answer = await admin.command("daily-admin remove", member=ada.member, undo=True)
    assert "1 result is back" in answer.text and "Later ones stay hidden" in answer.text


async def test_remove_finds_the_name_of_one_who_only_climbs(ada, admin):
    await ada.command("ladder play")
    await admin.command("daily-admin remove", name="ada", day="always")
    assert "Ada" not in (await admin.command("ladder standings")).text


async def test_a_look_at_the_standings_costs_no_first_five(room, ada, admin, welcome, wait):
    await ada.command("daily standings")
    await admin.press(welcome, "Post a daily")
    await wait()
    assert "Daily #1: The Five" in posts(room)[1].text


async def test_the_button_resumes_a_paused_daily_as_it_was(room, admin, set_up):
    await set_up(game="week", language="de")
    before, _ = await room.services.calendar.status(room.server.id)
    await admin.command("daily-admin off")
    answer = await admin.press(await admin.command("elevens help"), "Post a daily")
    assert "posts are on again" in answer.text
    assert (await room.services.calendar.status(room.server.id))[0] == before


async def test_a_welcome_that_cannot_be_posted_is_logged(room, caplog):
    caplog.set_level("INFO")
    await room.env.bot.on_guild_join(room.env.bot.get_guild(room.server.id))
    assert "gets no welcome" in caplog.text and not posts(room)


async def test_typed_moves_stay_in_their_league(ada, clock, set_up):
    await set_up(game="five")
    await ada.member.user.send_dm("hello")
    ours = await ada.command("daily play")
    clock.now += 1
    worlds = await in_dm(ada, "daily play")
    first, *rest = right_moves(await position_on(ada, ours))
    clock.now += 1  # The world's Five was played later, so the first move here asks.
    await ada.press(await ada.command("daily pick", cards=first), "Daily #1")
    for move in rest:
        clock.now += 1
        answer = await ada.command("daily pick", cards=move)
    assert "Solved" in answer.text and "Daily #1" in answer.text
    move = wrong_moves(await position_on(ada, worlds))[0]
    assert "has ended" in (await ada.command("daily pick", cards=move)).text
    assert "world's Five" in (await in_dm(ada, "daily pick", cards=move)).text


async def test_a_replay_and_the_ladder_leave_each_other_alone(room, ada, clock, set_up, wait):
    await set_up(game="five")
    await wait()
    await wait(DAY)
    replay = await ada.press(posts(room)[-1], "Replay")
    clock.now += 1
    rated = await ada.command("ladder play")
    for line, board, word in (("ladder pick", rated, "Rating"), ("daily pick", replay, "unrated")):
        for move in right_moves(await position_on(ada, board)):
            answer = await ada.command(line, cards=move)
        assert "Solved" in answer.text and word in answer.text


async def test_the_world_shows_nobody_elses_record(ada, bo):
    await ada.member.user.send_dm("hello")
    assert "only your own" in (await in_dm(ada, "daily stats", member=bo.member.user)).text


async def test_a_set_in_which_rungs_repeat_is_played_reviewed_and_replayed(
    room, ada, set_up, wait, monkeypatch
):
    plan = Plan(OPEN_ELEVENS, rungs=(1, 1, 2, 2, 3))
    monkeypatch.setattr("bot.services.daily.calendar.plan_for", lambda *_: plan)
    await set_up(game="five")
    await wait()
    await play(ada, board := await ada.press(posts(room)[0], "Play"), "+-+-+")
    assert "6 points" in board.text
    await wait(DAY)
    review, replay = [await ada.press(posts(room)[-1], each) for each in ("Review", "Replay")]
    for place, rung in enumerate(plan.rungs[1:], start=2):
        assert f"Puzzle {place} of 5 · Rung {rung}" in review.text
        await end(ada, replay, solved=True)
        await ada.press(replay, "Next")
        assert f"Rung {rung} · unrated" in replay.text
        if place < 5:
            await ada.press(review, "Next")
