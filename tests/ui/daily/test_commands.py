import re

import pytest

from bot.rules.solver import solve
from bot.storage.servers import Server
from bot.ui.words import name_of, plain
from tests.dailies import DAY, Entrant, losing_line
from tests.tables import written


async def play_out(room, person, board, line=lambda position: solve(position).line):
    saved = await room.services.daily.enter(room.server.id, person.id, person.member.name)
    await person.move(board, *written(line(saved.game.position)))


async def test_an_attempt_is_private_resumes_and_leaves_the_free_game(ada):
    free = await ada.command("elevens start")
    board = await ada.command("daily play")
    await ada.press(board, "Hint")
    moved = await ada.command("daily pick", cards=board.text.splitlines()[0].split(" ", 2)[2])
    assert board.private and moved.private and moved.cards != board.cards
    assert (await ada.command("daily play")).cards == moved.cards
    assert (await ada.command("elevens show")).cards == free.cards


async def test_a_lost_attempt_gives_nothing_away(room, ada):
    board = await ada.command("daily play")
    await play_out(room, ada, board, losing_line)
    assert board.labels == ["Undo", "Share", "Standings"]
    assert "No moves left" in board.text and not re.search(r"won|deal|\d{6}", board.text)


async def test_a_result_is_shared_once_and_shows_no_card(room, ada, clock):
    board = await ada.command("daily play")
    clock.now += 83
    await play_out(room, ada, board)
    shared = await ada.press(board, "Share")
    assert not shared.private and not re.search("[♣♠♥♦]", shared.text)
    assert all(
        part in shared.text for part in ("#1", "🟩" * 10, "1:23", "no assists", "streak of 1")
    )
    assert (await ada.press(board, "Share")).private


async def test_a_share_that_discord_refused_can_be_tried_again(room, ada):
    board = await ada.command("daily play")
    await play_out(room, ada, board)
    room.env.inject_error("POST", "/interactions/*")
    await ada.member.click(board.message, label="Share")
    assert not (await ada.press(board, "Share")).private


async def test_yesterdays_deal_replays_as_a_free_game(ada, clock):
    board = await ada.command("daily play")
    clock.now += DAY
    table = await ada.command("daily standings")
    await ada.press(table, "Yesterday")
    replay = await ada.command("suitelevens start", deal=re.search(r"\d{20}", table.text)[0])
    assert replay.cards == board.cards


async def test_the_longest_names_fit_and_the_asker_is_shown(room, ada):
    for number in range(1, 13):
        await Entrant(room.services, number, "*" * 40, room.server.id).enter()
    await ada.command("daily play")
    table = await ada.command("daily standings")
    assert "**Ada**" in table.text and "13 players" in table.text and len(table.text) < 2000


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("[a](b) **x**", r"\[a\]\(b\) \*\*x\*\*"),
        ("<@1>", r"\<\@1\>"),
        ("\u202eevil\u2067\n# big", r"evil \# big"),
    ],
)
def test_names_stay_text(name, shown):
    assert plain(name) == shown


async def test_stats_are_a_picture_with_alt_text(ada, bo):
    await ada.move(await ada.command("elevens start", deal="1"), "2D+9H")
    stats = await bo.command("suitelevens stats", member=ada.member)
    assert "Ada" in stats.text and "Elevens: won 0 of 1" in stats.picture.description
    await bo.press(stats, "Elevens")
    assert "Ada" in stats.text and "Deals by number: won 0 of 1" in stats.picture.description
    assert "Games: 0" in (await bo.command("suitelevens stats")).picture.description


async def test_a_late_finish_is_unranked_and_cannot_be_shared(ada, clock):
    board = await ada.command("daily play")
    clock.now += DAY
    await ada.press(board, "Give up")
    await ada.press(board, "Yes")
    assert "unranked" in board.text and "Share" not in board.labels


@pytest.mark.parametrize("name", ["🩷", "👩\u200d💻 Kim", "علی\u200cرضا", "🏴\U000e0067\U000e007f"])
def test_names_are_kept_whole(name):
    assert name_of(name) == name


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u200d", "\ufe0f", "\u202e", "\ue000"])
def test_a_name_that_shows_as_nothing_is_someone(name):
    assert name_of(name) == "Someone"


async def test_giving_up_with_nothing_cleared_says_so(ada):
    board = await ada.command("daily play")
    await ada.press(board, "Give up")
    await ada.press(board, "Yes")
    for shown in (await ada.press(board, "Share"), await ada.command("daily standings")):
        assert "gave up" in shown.text and "0:00" not in shown.text


async def test_an_older_copy_of_a_stuck_board_shares_nothing_in_mid_game(room, ada):
    stuck = await ada.command("daily play")
    await play_out(room, ada, stuck, losing_line)
    await ada.press(await ada.command("daily play"), "Undo")
    assert (await ada.press(stuck, "Share")).private


async def test_a_removed_result_says_so_on_its_board(room, ada):
    board = await ada.command("daily play")
    await room.seat("Admin", admin=True).command("daily-admin remove", member=ada.member)
    await ada.press(board, "Hint")
    assert "removed" in board.text


async def test_an_ending_and_its_share_tell_of_each_try(room, ada, clock):
    await room.services.calendar.set_up(Server(room.server.id, weekly=True))
    clock.set("2027-01-10T12:00Z")
    board = await ada.command("daily play")
    assert "Open Elevens, expert · worth 10 points" in board.text
    await play_out(room, ada, board, losing_line)
    assert board.labels == ["Restart", "Undo", "Share", "Standings"]
    await ada.press(board, "Restart")
    await play_out(room, ada, board)
    assert "Place **1** of 1 so far · **9 points** · 🔥 streak of 1 · ⭐ your first" in (
        board.text.replace("\xa0", " ")
    )
    _, first, second, facts = (await ada.press(board, "Share")).text.strip().splitlines()
    assert "⬛" in first and "🟩" * 10 in second and "9 points · try 2" in facts
    record = (await ada.command("daily stats")).picture.description
    assert "expert · tries a win: 2: won 1 of 1" in record and "–, –, 9." in record


async def test_a_player_without_points_has_no_medal_and_giving_up_shows(room, ada):
    board = await ada.command("daily play")
    await play_out(room, ada, board, lambda position: solve(position).line[:3])
    await ada.press(board, "Give up")
    await ada.press(board, "Yes")
    line = (await ada.command("daily standings")).text.splitlines()[1]
    assert line.startswith("`1.`") and line.endswith("gave up")


async def test_the_calendar_is_dated(room, ada, monkeypatch):
    drawn = []
    monkeypatch.setattr("renderer.sheet._day", lambda _, day: drawn.append(day.date))
    await ada.command("daily stats")
    assert (drawn[7], drawn[-1]) == ("14", "10")
    await room.services.profiles.change(ada.id, "text_only", True)
    assert "Points from" in (await ada.command("daily stats")).text
