import pytest

from bot.rules.dealer import winnable
from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS, VARIANTS
from bot.services import worker_side
from bot.services.play import Target
from tests.tables import table, written


@pytest.mark.parametrize("pairs", [("4C+7S", "AD+TC"), ("TC+AD", "7S+4C")])
async def test_the_lesson_teaches_pairs_courts_and_the_reserve_and_stores_nothing(
    services, ada, pairs
):
    await ada.press(lesson := await ada.command("elevens help"), "Learn")
    await ada.move(lesson, "4C+6H")
    assert lesson.private and "4 + 6 is 10" in lesson.text
    for move, word in zip(
        [*pairs, "KD+JS+QH", "JC", "QD"], ["talon", "court", "reserve", "Q♦", "K♠"], strict=True
    ):
        await ada.move(lesson, move)
        assert word in lesson.text and lesson.picture
    await ada.move(lesson, "KS")
    assert not await services.privacy.knows(ada.id)
    assert len((await ada.press(lesson, "Play Elevens")).cards) == 9


async def test_a_lesson_that_a_restart_forgot_begins_again(room, ada):
    await ada.press(lesson := await ada.command("elevens help"), "Learn")
    await ada.move(lesson, "4C+7S")
    await room.restart()
    await ada.press(lesson, "AD")
    assert "step 1 of" in lesson.text


async def test_the_picker_deals_every_game_and_says_how_much_is_luck(room, ada):
    page = await ada.command("elevens help")
    assert page.labels == ["Learn", "The ladder", "Daily", "More games"]
    await ada.press(page, "More games")
    assert "All luck" in page.text and "All skill" in page.text
    for variant in VARIANTS.values():
        assert variant.title in (await ada.press(page, variant.title)).text


async def test_the_first_three_deals_that_are_played_can_be_won(services, ada, monkeypatch):
    standards, real = [], worker_side.find_deal
    monkeypatch.setattr(worker_side, "find_deal", lambda *a: standards.append(a[1]) or real(*a))
    await ada.command("elevens start")
    for _ in range(4):
        board = await ada.command("elevens start")
        await ada.move(board, *written(legal_moves(table(ELEVENS, " ".join(board.cards)))[:1]))
        await services.play.resign(Target(ada.id))
    assert [standard is winnable for standard in standards] == [True] * 4 + [False]


async def test_an_opening_line_points_the_right_way(ada):
    no_pair = await ada.command("elevens start", variant="elevens-reserve", deal="2")
    assert "Pick two" in no_pair.text and "a court card" in no_pair.text
    assert "face-down stack" in no_pair.text and "**Ada** is playing · move 1" in no_pair.text
    daily = await ada.command("daily play")
    assert "pairs first" in daily.text and "Ada" not in daily.text
