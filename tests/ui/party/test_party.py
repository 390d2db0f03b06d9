import pytest

from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS, SIMPLE_PAIRS
from tests.tables import table, written


def next_set(board):
    return "+".join(card.code for card in legal_moves(table(ELEVENS, " ".join(board.cards)))[0])


async def test_a_party_from_lobby_to_rematch_through_a_restart(room, ada, bo):
    board = await ada.command("elevens party")
    assert "second player" in (await ada.press(board, "Start")).text
    await bo.press(board, "Join")
    assert "Only the host" in (await bo.press(board, "Start")).text
    await ada.press(board, "Start")
    for taken in range(24):
        if taken == 12:
            await room.restart()
        await (bo if taken < 14 else ada).move(board, next_set(board))
    assert "**Bo** wins" in board.text and "**Ada** has 10 points" in board.text
    assert "Party wins: 1 of 1" in (await bo.command("elevens stats")).picture.description

    await bo.press(board, "Rematch")
    await bo.press(board, "Start")
    assert "**Bo** has 0" in board.text and len(board.cards) == 9 and board.picture


async def test_the_status_shows_who_holds_a_card_but_not_which(room, ada, bo):
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    await ada.press(board, "Start")
    buttons = board.buttons
    await bo.press(board, board.cards[0])
    assert "✋ **Bo** has 0" in board.text and board.buttons == buttons
    assert (await room.seat("Onlooker").press(board, board.cards[0])).private
    await bo.press(board, "Clear")
    assert "✋ **" not in board.text


async def test_a_lobby_that_everybody_left_closes(ada):
    lobby = await ada.command("elevens party")
    await ada.press(lobby, "Leave")
    assert "closed" in lobby.text and not lobby.buttons


async def test_the_last_game_keeps_its_result_whoever_leaves_and_joins(room, ada, bo, clock):
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    await ada.press(board, "Start")
    await ada.press(board, board.cards[0])
    for _ in range(24):
        await bo.move(board, next_set(board))
    await ada.press(board, "Rematch")
    await bo.press(board, "Leave")
    await room.seat("Cy").press(board, "Join")
    result = "🥇 **Bo** has 24 points\n`2.` **Ada** has 0 points"
    assert board.text.strip().endswith(result)
    clock.now += 3600
    await ada.press(board, "Start")
    assert "closed" in board.text and result in board.text


async def test_the_table_says_who_left_in_mid_game_and_they_can_join_the_next(ada, bo):
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    await ada.press(board, "Start")
    await bo.press(board, board.cards[0])
    question = await bo.press(board, "Leave")
    assert question.private and "left" not in board.text
    await bo.press(question, "Yes")
    assert "**Ada** has 0 · **Bo** left the table" in board.text
    for _ in range(24):
        await ada.move(board, next_set(board))
    result = "🥇 **Ada** has 24 points\n`–` **Bo** left the table"
    assert "**Ada** wins" in board.text and result in board.text
    await ada.press(board, "Rematch")
    await bo.press(board, "Join")
    assert result in board.text
    await ada.press(board, "Start")
    assert "**Bo** has 0" in board.text and "left the table" not in board.text


async def test_a_lockout_brings_one_notice(ada, bo, monkeypatch):
    monkeypatch.setattr("bot.services.worker_side.find_deal", lambda *_: 15891)
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    await ada.press(board, "Start")
    await ada.move(board, "7S+6H")
    assert [bool(await ada.press(board, card)) for card in ("7S", "4C", "AS")] == [1, 0, 0]


async def test_the_host_picks_among_games_that_no_order_can_lose(ada, bo):
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    assert board.labels[3:] == ["✓ Elevens", "Elevens with Reserve", "Simple Pairs"]
    assert "Only the host" in (await bo.press(board, "Simple Pairs")).text
    await ada.press(board, "Simple Pairs")
    await ada.press(board, "Start")
    await bo.move(board, *written(legal_moves(table(SIMPLE_PAIRS, " ".join(board.cards)))[:1]))
    assert "**Bo** has 1" in board.text


async def test_a_seated_player_finds_the_table_again_and_can_leave_it(room, ada, bo):
    board = await ada.command("elevens party")
    await bo.press(board, "Join")
    await ada.press(board, "Start")
    cards, again = board.cards, await bo.command("elevens party")
    assert again.cards == cards and not again.private
    elsewhere = await bo.command("elevens party", room.server.create_text_channel("other"))
    assert elsewhere.private and elsewhere.labels == ["Leave"]
    await bo.press(elsewhere, "Leave")
    assert not elsewhere.buttons
    assert "Seated (1 of 8)" in (await bo.command("elevens party")).text


@pytest.fixture
async def board(ada, bo):
    await bo.press(board := await ada.command("elevens party"), "Join")
    await ada.press(board, "Start")
    return board


async def test_whoever_made_no_press_has_no_result_and_a_late_rematch_seats_nobody_else(
    services, ada, bo, board, clock
):
    for _ in range(24):
        await ada.move(board, next_set(board))
    assert "Bo" not in board.text and (await services.stats.of(bo.id, None)).party == (0, 0)
    clock.now += 16 * 60
    await ada.press(board, "Rematch")
    assert "Seated (1 of 8)" in board.text


async def test_an_old_question_about_leaving_changes_nothing(ada, bo, board):
    question, other = [await bo.press(board, "Leave") for _ in range(2)]
    await bo.press(other, "Stay")
    for _ in range(24):
        await ada.move(board, next_set(board))
    for label in ("Rematch", "Start", "Clear"):
        assert "nothing was changed" in (await bo.press(question, "Yes")).text
        await ada.press(board, label)
    assert "**Bo** has 0" in board.text and not question.cards


@pytest.mark.parametrize("restart", [False, True])
async def test_an_older_copy_of_the_table_points_to_the_new_one(room, ada, bo, board, restart):
    if restart:
        await room.restart()
    new = await bo.command("elevens party")
    if restart:  # The old copy can be reached only through a press, which still counts.
        await ada.press(board, board.cards[0])
        assert "✋ **Ada**" in new.text
    assert not board.buttons and board.text.endswith(f"/{new.message.id}")


async def test_the_later_of_two_with_one_name_has_a_number(room):
    later, host = room.seat("Robin"), room.seat("Robin")
    await later.press(board := await host.command("elevens party"), "Join")
    await host.press(board, "Start")
    await later.move(board, next_set(board))
    assert "**Robin** has 0 · **Robin (2)** has 1" in board.text
