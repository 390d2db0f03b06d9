import re
from functools import partial
from pathlib import Path

import pytest

from bot.rules.solver import solve
from bot.rules.typed import read_deal, read_move
from bot.rules.variants import ELEVENS, VARIANTS
from bot.services.daily.times import read_time
from bot.services.daily.zones import read_zone
from tests.tables import exposed, plays, recorded, table
from tests.ui.room import Shown

DEAL = "15891"  # 7S 4C AS / KS 8D TS / 6H 5D 2S


@pytest.mark.parametrize("end", ["won", "stuck"])
@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_whole_game_by_buttons_through_a_restart(room, ada, variant, end):
    game = recorded(variant, end)[-1]
    board = await ada.command("elevens start", variant=variant, deal=game["deal"])
    for number, step in enumerate(game["steps"]):
        assert board.cards == exposed(game["steps"][number - 1] if number else game["start"])
        if number == 3:
            await room.restart()
        await ada.move(board, step["play"])
    assert {"won": "You won", "stuck": "No moves left"}[end] in board.text
    assert (await board.picture.read()).startswith(b"\x89PNG")


async def test_a_whole_game_by_typing_floods_no_channel(ada):
    game = recorded("suit-elevens", "won")[0]
    await ada.command("suitelevens start", deal=game["deal"])
    for move in plays(game):
        board = await ada.command("elevens pick", cards=move)
        assert board.private
    assert "You won" in board.text


async def test_selecting_marks_the_card_and_keeps_the_picture(ada):
    board = await ada.command("elevens start", deal=DEAL)
    picture, unmarked = board.picture.id, board.button("7S")
    await ada.press(board, "7S")
    assert "✓" in board.button("7S")["label"] and board.picture.id == picture
    await ada.press(board, "7S")
    assert board.button("7S") == unmarked


async def test_a_wrong_pair_says_why_and_selects_the_new_card(ada):
    board = await ada.command("elevens start", deal=DEAL)
    await ada.move(board, "4C+6H")
    assert "4 + 6 is 10" in board.text
    await ada.press(board, "5D")
    assert "6H" not in board.cards


async def test_following_hints_wins_and_each_position_counts_once(ada):
    board = await ada.command("suitelevens start", winnable=True)
    await ada.press(board, "Hint")
    for _ in range(32):
        hint = (await ada.command("elevens hint")).message.content
        board = await ada.command("elevens pick", cards=hint.split(" ", 2)[2])
    assert "You won" in board.text and "32 assists" in board.text


async def test_a_lost_classic_deal_has_a_verdict_and_can_be_tried_with_a_reserve(ada):
    board = await ada.command("elevens start", deal="1")
    await ada.move(board, "2D+9H")
    assert "could not be won" in board.text
    assert board.labels == [
        "Winnable deal",
        "Undo",
        "Review",
        "New game",
        "With reserve",
        "Challenge",
    ]
    await ada.press(board, "With reserve")
    assert "Elevens with Reserve · deal 1" in board.text and "2D" in board.cards


async def test_undo_works_after_getting_stuck(ada):
    board = await ada.command("elevens start", deal="1")
    dealt = board.cards
    await ada.move(board, "2D+9H")
    await ada.press(board, "Undo")
    assert "Took back 2♦ + 9♥" in board.text
    assert board.cards == dealt and board.button("Undo")["disabled"]


async def test_giving_up_asks_first(ada):
    board = await ada.command("elevens start", deal=DEAL)
    await ada.press(board, "Give up")
    await ada.press(board, "Keep playing")
    assert "Hint" in board.labels
    await ada.press(board, "Give up")
    await ada.press(board, "Yes")
    assert "You gave up" in board.text and "could still have been won" in board.text


async def test_start_over_a_game_with_moves_asks_and_the_old_board_says_so(ada):
    old = await ada.command("elevens start", deal=DEAL)
    await ada.move(old, "7S+4C")
    question = await ada.command("suitelevens start", deal="1")
    await ada.press(question, "Resume")
    assert question.private and question.cards == old.cards

    new = await ada.press(await ada.command("suitelevens start", deal="1"), "New game")
    assert not new.private and len(new.cards) == 15
    await ada.press(old, "6H")
    assert "replaced" in old.text and not old.cards


async def test_a_stranger_is_offered_a_game_of_their_own(ada, bo):
    board = await ada.command("elevens start", deal=DEAL)
    offer = await bo.press(board, "7S")
    assert offer.private and "✓" not in board.button("7S")["label"]
    await bo.press(offer, "Play my game")
    assert len(offer.cards) == 9


async def test_a_lagging_board_is_redrawn_and_its_undo_does_nothing(ada):
    board = await ada.command("elevens start", deal=DEAL, private=True)
    await ada.move(board, "7S+4C")
    picture = board.picture.id
    latest = await ada.command("elevens pick", cards="6h 5d")
    await ada.press(board, "Undo")
    assert board.cards == latest.cards and board.picture.id != picture


@pytest.mark.parametrize("private", [True, False])
async def test_show_brings_the_board_back_as_private_as_it_was(ada, private):
    board = await ada.command("elevens start", private=private)
    again = await ada.command("suitelevens show")
    assert (again.cards, again.private) == (board.cards, private)


@pytest.mark.parametrize("command", ["undo", "hint", "show", "resign"])
async def test_with_no_game_the_answer_says_how_to_start(ada, command):
    answer = await ada.command(f"elevens {command}")
    assert answer.private and "/elevens start" in answer.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("@everyone", r"can't read “\@everyone”"),
        ("3h 8d", "no 3♥"),
        ("4c 8d", "4 + 8 is 12"),
        ("4c 4c", "4♣ twice"),
        ("ks", "only part of a move"),
        ("ks 4c", "don't go together"),
    ],
)
async def test_a_bad_move_names_its_cause_and_changes_nothing(ada, typed, cause):
    board = await ada.command("elevens start", deal=DEAL)
    answer = await ada.command("elevens pick", cards=typed)
    assert answer.private and cause in answer.text
    assert (await ada.command("elevens show")).buttons == board.buttons


async def test_autocomplete_offers_the_cards_on_the_board(room, ada):
    assert await ada.member.autocomplete(room.channel, "elevens pick", "cards", "") == []
    await ada.command("elevens start", deal=DEAL)
    choices = await ada.member.autocomplete(room.channel, "elevens pick", "cards", "7s")
    assert len(choices) == 8
    assert "7S" not in (await ada.command("elevens pick", cards=choices[0]["value"])).cards


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_where_pictures_are_forbidden_the_board_is_text(room, ada, permission):
    channel = room.channel_without(**{permission: True})
    board = await ada.command("elevens start", channel, deal=DEAL)
    await ada.move(board, "7S+4C")
    assert board.picture is None and not board.message.embeds
    assert "Row 1: two of clubs, eight of hearts, ace of spades." in board.text


async def test_a_game_goes_on_in_a_dm(room, ada):
    board = await ada.command("elevens start")
    await ada.member.user.send_dm("hello")
    in_dm = Shown((await ada.member.user.slash("elevens show")).response)
    assert in_dm.cards == board.cards and "Row 3" in in_dm.picture.description


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_rules_need_no_game(ada, variant):
    rules = await ada.command("elevens rules", variant=variant.key)
    assert rules.private and variant.title in rules.text and "%" in rules.text


async def test_a_bug_is_one_log_record_and_a_private_apology(ada, services, monkeypatch, caplog):
    monkeypatch.setattr(services.boards, "of", None)
    answer = await ada.command("elevens show")
    assert answer.private and "Sorry" in answer.text
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    caplog.clear()


async def test_forget_asks_and_then_erases(ada):
    board = await ada.command("elevens start")
    await ada.press(await ada.command("elevens forget"), "Keep it")
    assert (await ada.command("elevens show")).cards
    await ada.press(await ada.command("elevens forget"), "Erase")
    await ada.command("elevens start")
    assert "no longer stored" in (await ada.press(board, "Hint")).text


@pytest.mark.parametrize(
    ("variant", "presses", "cause"),
    [
        ("suit-elevens", "2D+9H", "the suits differ"),
        ("suit-elevens", "KD+JC", "collecting diamonds"),
        ("elevens", "JD+JC", "one jack, one queen and one king"),
        ("elevens-too", "JD+JC", "already has a jack"),
        ("tens", "JD+KD", "collecting jacks"),
        ("simple-pairs", "5D+7H", "the ranks differ"),
        ("fourteen-out", "6S+9C", "6 + 9 is 15"),
    ],
)
async def test_each_variant_says_why_not(ada, variant, presses, cause):
    board = await ada.command("elevens start", variant=variant, deal="1")
    await ada.move(board, presses)
    assert cause in board.text


async def test_in_neptune_ace_and_king_are_no_neighbours(ada):
    await ada.command("elevens start", variant="neptune", deal="31999")
    assert "not neighbours" in (await ada.command("elevens pick", cards="a k")).text


async def test_a_hint_that_is_unknown_says_so_and_is_no_assist(ada, services, monkeypatch):
    monkeypatch.setattr("bot.services.play.solve", partial(solve, budget=5))
    await ada.command("elevens start", variant="fourteen-out", deal="1")
    assert "unknown" in (await ada.command("elevens hint")).text
    assert (await services.play.unfinished(ada.id)).assists == 0


async def test_two_boards_of_one_finished_game_each_deal_what_they_say(ada):
    one = await ada.command("elevens start", deal=DEAL)
    other = await ada.command("elevens resign")
    await ada.press(other, "New game")
    await ada.press(one, "Replay deal")
    assert one.text.endswith(f"deal {DEAL}")


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_message_that_discord_refuses_still_gets_an_apology(
    room, ada, caplog, status, code
):
    room.env.inject_error("POST", "/interactions/*", status=status, code=code)
    answer = await ada.command("elevens party")
    assert answer.private and "Sorry" in answer.text and str(code) in caplog.text
    caplog.clear()


async def test_an_os_error_of_our_own_is_not_blamed_on_discord(ada, monkeypatch, caplog):
    monkeypatch.setattr("bot.ui.board.cards.draw_board", lambda _: Path("/no/font").read_bytes())
    assert "Sorry" in (await ada.command("elevens start")).text and "Traceback" in caplog.text
    caplog.clear()


async def test_an_outdated_board_gives_a_hint_but_says_that_it_cannot_undo(ada):
    boards = [await ada.command("elevens start", deal=DEAL, private=True)]
    await ada.move(boards[0], "7S+4C")
    boards.append(await ada.command("elevens show"))
    await ada.command("elevens pick", cards="6h 5d")
    await ada.press(boards[0], "Undo")
    await ada.press(boards[1], "Hint")
    assert "was out of date" in boards[0].text and "Hint: take" in boards[1].text


async def test_my_stuck_game_comes_back(ada, bo):
    await ada.move(await ada.command("elevens start", deal="1"), "2D+9H")
    offer = await ada.press(await bo.command("elevens start", deal=DEAL), "7S")
    await ada.press(offer, "Play my game")
    assert "could not be won" in offer.text and offer.text.endswith("deal 1")


async def test_rules_are_of_the_game_that_is_meant(ada):
    board = await ada.command(
        "elevens start", variant="tens", deal=(game := recorded("tens", "stuck")[0])["deal"]
    )
    await ada.move(board, *plays(game))
    assert (await ada.command("elevens rules")).text.startswith("**Tens")
    assert (await ada.command("suitelevens rules")).text.startswith("**Suit Elevens")


async def test_replay_on_a_second_copy_asks_about_the_half_played_replay(ada):
    one = await ada.command("elevens start", deal=DEAL)
    other = await ada.command("elevens resign")
    await ada.press(one, "Replay deal")
    await ada.move(one, "7S+4C")
    assert (await ada.press(other, "Replay deal")).labels == ["Resume", "New game"]


@pytest.mark.parametrize("command", ["hint", "undo"])
async def test_a_deal_with_no_move_says_so(ada, command):
    await ada.command("elevens start", deal="2")
    assert "no move at all" in (await ada.command(f"elevens {command}")).text


async def test_keeping_what_was_just_erased_tells_the_truth(ada):
    await ada.command("elevens start")
    one, other = [await ada.command("elevens forget") for _ in range(2)]
    await ada.press(one, "Erase")
    await ada.press(other, "Keep it")
    assert "cannot come back" in other.text


async def test_a_private_game_never_draws_on_a_public_message(ada, database):
    board = await ada.command("elevens start", deal=DEAL)
    async with database.transaction() as tx:
        await tx.run("UPDATE games SET private = 1")
    assert (await ada.press(board, "7S")).private and "selected" not in board.text


async def test_every_example_in_our_own_refusals_can_be_read(room, ada):
    async def examples(person, line, **options):
        return re.findall("`(.*?)`", (await person.command(line, **options)).text)

    admin, good = room.seat("Admin", admin=True), {"time": "9", "timezone": "UTC"}
    await ada.command("elevens start", deal=DEAL)
    position = table(ELEVENS, "4C 7S TD AS")
    assert (
        len([read_move(position, t) for t in await examples(ada, "elevens pick", cards="?")]) == 3
    )
    assert [*map(read_deal, await examples(ada, "elevens start", deal="?"))] == [15891]
    for option, read in [("time", read_time), ("timezone", read_zone)]:
        options = good | {option: "?", "channel": room.channel}
        assert len([*map(read, await examples(admin, "daily-admin setup", **options))]) >= 3


async def test_every_text_option_states_its_length(room):
    for command in room.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            assert option.type.name != "string" or option.choices or option.max_value


@pytest.mark.parametrize("pressed", [False, True])
async def test_a_typed_move_brings_the_public_board_up_to_date(ada, pressed):
    board = await ada.command("elevens start", deal=DEAL)
    if pressed:
        await ada.press(board, "KS")
    typed = await ada.command("elevens pick", cards="7s 4c")
    assert board.cards == typed.cards and "**Ada** is playing" in board.text
    await ada.move(typed, "6H+5D")
    assert board.cards == typed.cards


async def test_an_old_resume_deals_nothing(ada):
    await ada.move(await ada.command("elevens start", deal=DEAL), "7S+4C")
    question = await ada.command("elevens start")
    await ada.command("elevens resign")
    await ada.press(question, "Resume")
    assert "You gave up" in question.text and question.text.endswith(DEAL)
