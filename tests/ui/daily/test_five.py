import re

import discord
import pytest

from bot.ui.daily.share import share_screen
from tests.dailies import DAY
from tests.puzzles import end, play_five
from tests.ui.room import Shown

pytestmark = pytest.mark.usefixtures("quick_puzzles")


def posts(room):
    return [Shown(each) for each in room.channel.history() if not each.flags.ephemeral]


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
    assert "🟩🟩🟥🟩🟥 Place **1** of 1 so far · **6 points**" in board.text
    assert "🟩🟩🟥🟩🟥\n6 points" in (await ada.press(board, "Share")).text
    await play_five(services, 2, "+-", room.server.id)
    await wait(10)
    (post, _) = posts(room)
    assert "**Ada** has 6 points · 🟩🟩🟥🟩🟥" in post.text and "🟩🟥⬛⬛⬛" in post.text
    await wait(DAY)
    post = posts(room)[-1]
    assert "solved by 2, 1, 0, 1 and 0" in post.text and not re.search(r"\d{12}", post.text)
    assert "**This week**\n🥇 **Ada** has 6 points\n" in post.text

    review = await ada.press(post, "Review")
    assert "Missed" in review.text and "Puzzle 3 of 5" in review.text and review.picture
    await ada.press(review, "Previous")
    await ada.press(review, "Next")
    await ada.press(review, "Try again")
    await end(ada, review, solved=True)
    await ada.press(review, "Next")
    assert "Rung 6 · unrated" in review.text
    assert "Rung 1 · unrated" in (await ada.press(post, "Replay")).text
    assert "solved 3 of 5" in (await ada.command("daily stats")).picture.description


async def test_in_a_dm_it_is_the_worlds_and_its_button_works_in_a_server(room, services, ada, bo):
    async def in_dm(line):
        return Shown((await ada.member.user.slash(line)).response)

    await ada.member.user.send_dm("hello")
    assert "The world's Five #1" in (await in_dm("daily play")).text
    turn = await play_five(services, ada.id, "+-+--", league=-1)
    figures = (await in_dm("daily standings")).picture.description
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
    assert "The Five is dealt each day at 12:00" in answer.text and "setup` changes" in answer.text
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
