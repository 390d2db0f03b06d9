"""What the Five shows a whole server: its post, the endings that count others, and the result."""

import re

import discord
import pytest

from bot.rules.game import write_start
from bot.storage import attempts, games, members
from bot.storage.games import Source
from bot.storage.servers import WORLD
from bot.ui.daily.post import post_screen
from bot.ui.language import LANGUAGES, speaking
from tests.dailies import DAY, Entrant
from tests.puzzles import end, play_five
from tests.ui.room import Shown

RESULTS = ["+++++", "+++-+", "+++-+", "++--+", "+-+--", "+----", "-----", "+++++", "+++-"]


def posts(room):
    return [Shown(each) for each in room.channel.history() if not each.flags.ephemeral]


def lines_of(post):
    return post.message.content.replace("\xa0", " ").splitlines()


@pytest.fixture
async def monday(room, set_up, wait):
    await set_up(game="five")
    await wait()
    return posts(room)[0]


@pytest.fixture
def play_all(room, services):
    async def run(results, league=None):
        for user_id, marks in enumerate(results, start=1):
            await play_five(services, user_id, marks, league or room.server.id, seconds=user_id)

    return run


async def test_todays_post_names_everyone_and_shows_no_card(room, monday, play_all, wait):
    picture = monday.picture
    await play_all(RESULTS)
    await wait(10)
    (monday,) = posts(room)
    assert lines_of(monday)[-5:] == [
        "**Today** · 9 players",
        "🥇 ✅✅✅✅✅ 0:05 **Player 1**",
        "🥈 ✅✅✅✅✅ 0:40 **Player 8**",
        "🥉 ✅✅✅❌✅ 0:08 **Player 2**",
        "Solved 4: Player 3 · 3: Player 4 · 2: Player 5 · 1: Player 6 · Also played: Player 7"
        " · Still playing: Player 9",
    ]
    assert monday.picture.id == picture.id and "face down" in picture.description
    assert not re.search("[♣♠♥♦]", monday.text) and "Try this one" not in monday.labels


async def test_the_next_post_shows_the_most_missed_puzzle(
    room, services, ada, monday, play_all, wait
):
    await play_all(RESULTS)
    puzzles = (await services.calendar.today(room.server.id)).puzzles
    await wait(DAY)
    post = posts(room)[-1]
    assert all(f"Player {number}" in post.text for number in range(1, 10))
    hardest = "**Yesterday's hardest:** 7 of 9 missed it. Only **Player 1** and **Player 8** solved"
    assert hardest in post.text and "Still playing" not in post.text
    assert post.labels == ["Try this one", "Review #1", "Replay #1", "Play today's", "Standings"]
    assert post.picture.description.startswith("Daily #1, puzzle 4.")
    board = await ada.press(post, "Try this one")
    saved = await services.play.glance(int(board.button(board.cards[0])["custom_id"].split(":")[1]))
    assert board.private and "unrated" in board.text and write_start(saved.game) == puzzles[3]


@pytest.mark.parametrize(
    ("results", "place", "words"),
    [
        (["-+-++", "+++++"], 3, "1 of 2 missed"),
        (["+++++"], 5, "nobody missed it"),
        (["+"], 1, "puzzle 1: nobody missed it"),
    ],
)
async def test_a_tie_shows_the_later_puzzle(room, monday, play_all, wait, results, place, words):
    await play_all(results)
    await wait(DAY)
    assert f"puzzle {place}." in posts(room)[-1].picture.description
    assert words in posts(room)[-1].text


async def test_after_a_day_with_no_player_the_picture_is_the_poster(room, monday, wait):
    await wait(DAY)
    post = posts(room)[-1]
    assert "face down" in post.picture.description and "Try this one" not in post.labels


async def test_a_removal_and_forget_correct_the_counts_but_keep_the_puzzle(
    room, services, admin, monday, play_all, wait
):
    await play_all(["+-+++", "+-+++", "+++-+"])
    await wait(DAY)
    picture = posts(room)[-1].picture
    await admin.command("daily-admin remove", name="Player 1", day="1")
    await wait(20)
    assert "1 of 2 missed" in (text := posts(room)[-1].text) and "Player 1" not in text
    await services.privacy.forget(2)
    for _ in range(2):
        await wait(20)
    assert "puzzle 2: nobody missed it" in (text := posts(room)[-1].text) and "Player 2" not in text
    assert posts(room)[-1].picture.id == picture.id


async def test_the_servers_streak_counts_days_on_which_someone_scored(room, monday, play_all, wait):
    streaks = []
    for results in (["+"], ["+"], ["+"], ["-"], ["+"]):
        await play_all(results)
        await wait(DAY)
        streaks.append(re.findall(r"(\d+) days in a row", posts(room)[-1].text))
    assert streaks == [[], ["2"], ["3"], [], []]


async def test_a_thousand_of_the_longest_names_fit_in_every_language(
    room, services, database, clock, monday
):
    async def crowd():
        today = await services.calendar.today(room.server.id)
        turn = await play_five(services, 1, "+", room.server.id)
        async with database.transaction() as tx:
            for user_id in range(2, 1001):
                await members.set_name(tx, room.server.id, user_id, "*" * 32)
                saved = await games.add(
                    tx, user_id, turn.saved.game, 0, Source.FIVE, clock(), private=True
                )
                await attempts.add(tx, saved.id, today.id, user_id, None)
            await tx.run(
                "UPDATE attempts SET marks = '+-+--', cleared = 2, points = 4, sent = 1 "
                "WHERE challenge_id = $1",
                today.id,
            )
        return today

    await crowd()
    clock.now += DAY
    post = await services.posting.draft(await crowd())
    for language in LANGUAGES:
        with speaking(language):
            assert post_screen(post).in_words().fits
    assert len(re.findall(r"and 9\d\d more", post_screen(post).text)) == 1


async def test_where_pictures_are_forbidden_the_post_is_whole_in_words(
    room, monday, play_all, wait, monkeypatch
):
    await play_all(["+++-+"])
    allowed = discord.Permissions(view_channel=True, send_messages=True)
    monkeypatch.setattr(discord.TextChannel, "permissions_for", lambda *_: allowed)
    await wait(DAY)
    await play_all(["+"])
    await wait(10)
    post = posts(room)[-1]
    assert not post.picture and "Daily #1, puzzle 4." in post.text and "Row 1" in post.text
    assert "Still playing: 🥇\xa0Player 1" in post.text


@pytest.mark.parametrize("world", [False, True])
async def test_an_ending_counts_the_others_and_forget_takes_them_out(
    room, services, monday, play_all, world
):
    league = WORLD if world else room.server.id
    await play_all(["+-", "++", "-"], league)
    assert (await play_five(services, 4, "+", league)).entry.solvers == (3, 4)
    await services.privacy.forget(2)
    assert (await play_five(services, 4, "-", league)).entry.solvers == (0, 2)


async def test_a_finished_five_has_a_result_card_with_no_playing_card(ada, monday, play_all):
    await play_all(["+++++", "++++-"])
    board = await ada.press(monday, "Play")
    for mark in "+-+++":
        await end(ada, board, solved=mark == "+")
        if "Next" in board.labels:
            await ada.press(board, "Next")
    assert "2 of 3 solved this puzzle" in board.text and "next Five opens <t:" in board.text
    assert board.labels == ["Share", "Standings", "The ladder"]
    again, shared = await ada.command("daily play"), await ada.press(board, "Share")
    for shown in (board, again, shared):
        assert re.fullmatch(r"Solved 4 of 5\. Time: \S+\. Streak: 1\.", shown.picture.description)
    assert "✅❌✅✅✅ 8 points" in shared.text


async def test_a_missed_fifth_puzzle_shows_its_reason_before_the_result(
    room, services, ada, monday
):
    await play_five(services, ada.id, "++++", room.server.id)
    board = await ada.command("daily play")
    await end(ada, board, solved=False)
    assert "Missed" in board.text and "Row 1" in board.picture.description
    again = await ada.command("daily play")
    assert "Solved 4 of 5" in again.picture.description
    await ada.press(again, "Last puzzle")
    assert "Missed" in again.text


async def test_five_out_of_five_is_celebrated_in_words_too(room, services, ada, monday):
    await play_five(services, ada.id, "+++++", room.server.id)
    await ada.press(await ada.command("elevens settings"), "Text only")
    result = await ada.command("daily play")
    assert "A perfect Five!" in result.text and not result.picture


async def test_the_review_of_a_solved_puzzle_numbers_the_players_own_win(
    room, services, ada, monday, wait
):
    await play_five(services, ada.id, "+++++", room.server.id)
    await wait(DAY)
    review = await ada.press(posts(room)[-1], "Review")
    assert "**Solution**, from the start: ①" in review.text
    assert review.picture.description.startswith("Row 1")


@pytest.mark.parametrize("game", ["five", "elevens"])
async def test_only_one_day_is_long_and_everyone_is_named(room, services, set_up, wait, game):
    async def play(user_id):
        if game == "five":
            await play_five(
                services, user_id, RESULTS[user_id % 8], room.server.id, seconds=user_id
            )
        else:
            await Entrant(services, user_id, server=room.server.id).win()

    await set_up(game=game)
    await wait()
    for user_id in range(1, 8):
        await play(user_id)
    await wait(DAY)
    for finished in range(1, 5):
        await play(10 + finished)
        await wait(10)
        lines = lines_of(post := posts(room)[-1])
        today = next(index for index, line in enumerate(lines) if line.startswith("**Today"))
        podium = [index for index, line in enumerate(lines) if line[0] in "🥇🥈🥉"]
        assert len(lines) <= 12 and len(podium) == 3 and (podium[0] > today) == (finished >= 3)
        assert all(f"Player {10 + each}" in post.text for each in range(1, finished + 1))
        assert finished >= 3 or all(f"Player {each}" in post.text for each in range(1, 8))


async def test_the_post_and_the_standings_count_and_honour_the_same_players(
    room, services, ada, monday, play_all, wait
):
    await play_all(["++++", "+----", "-----", "+----"])
    await ada.command("daily play")
    await wait(10)
    medals = re.compile(r"([🥇🥈🥉]).*?(Player \d)")
    post, table = posts(room)[-1].text, (await ada.command("daily standings")).text
    assert medals.findall(post) == medals.findall(table) and ("🥇", "Player 1") in medals.findall(
        post
    )
    assert "5 players" in post and "5 players" in table and "Still playing: Ada" in post


async def test_a_streak_of_seven_is_named_until_its_player_is_gone(
    room, services, admin, monday, play_all, wait
):
    for _ in range(7):
        await play_all(["+", "+", "+"])
        await wait(DAY)
    await play_all(["+"])  # Playing on does not change the line.
    await wait(10)
    assert "Player 1, Player 2 and Player 3 reached a streak of 7." in posts(room)[-1].text
    await admin.command("daily-admin remove", name="Player 1", day="7")
    await services.privacy.forget(2)
    await wait(20)
    assert "🔥 Player 3 reached a streak of 7." in posts(room)[-1].text


async def test_a_missed_fifth_puzzle_leads_to_the_result_card_and_back(room, services, ada, monday):
    await play_five(services, ada.id, "++++", room.server.id)
    await end(ada, board := await ada.command("daily play"), solved=False)
    assert "A winning move" in board.text and board.labels[:2] == ["Share", "My result"]
    await ada.press(board, "My result")
    assert "Solved 4 of 5" in board.text and "My result" not in board.labels
    await ada.press(board, "Last puzzle")
    assert "A winning move" in board.text


async def test_a_post_for_a_whole_deal_has_its_own_poster(room, admin, monday, play_all, wait):
    await play_all(["+-+++"])
    await admin.command("daily-admin change", game="elevens")
    await wait(DAY)
    post = posts(room)[-1]
    assert "face down" in post.picture.description and "Try this one" not in post.labels


async def test_the_servers_streak_follows_a_removal_and_its_undoing(
    room, admin, monday, play_all, wait
):
    for _ in range(4):
        await play_all(["+"])
        await wait(DAY)
    for undo, days in ((False, 2), (True, 4)):
        await admin.command("daily-admin remove", name="Player 1", day="2", undo=undo)
        await wait(20)
        assert f"{days} days in a row" in posts(room)[-1].text


async def test_a_short_podium_has_every_medal_and_nobody_also_played_alone(
    room, services, monday, play_all, wait
):
    await play_all(["-----"] * 4)
    await wait(DAY)
    await play_five(services, 5, "-----", room.server.id)
    await wait(10)
    assert "**Today** · 1 player · Played: 🥇 Player 5" in lines_of(posts(room)[-1])
    await play_all(["+++++"] * 2)
    await wait(10)
    assert lines_of(posts(room)[-1])[2].count("🥇") == 4
