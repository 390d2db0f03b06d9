import asyncio

import pytest

from bot.rules.grades import Grade, has_grade
from bot.rules.position import lay_out
from bot.rules.variants import OPEN_ELEVENS, SUIT_ELEVENS
from bot.services.daily.standings import Period
from bot.services.dealing import Order
from bot.services.errors import Refused
from bot.services.play import Target
from bot.services.searches import Searches
from bot.storage.games import Source
from bot.storage.servers import Server
from tests.dailies import DAY, SERVER, Entrant


@pytest.fixture(autouse=True)
async def weekly(services):
    await services.calendar.set_up(Server(SERVER, weekly=True))


@pytest.fixture
def sunday(clock):
    clock.set("2027-01-10T12:00Z")


@pytest.fixture
def ada(services):
    return Entrant(services, 1, "Ada")


async def points(services, period):
    lines = (await services.standings.of(SERVER, period, 1)).table.lines
    return [(line.place, line.user_id, line.score) for line in lines]


async def test_a_week_is_worth_40_and_makes_a_champion(services, clock, ada):
    for game in ["suit", "easy", "medium", "medium", "hard", "suit", "expert"]:
        today = await services.calendar.today(SERVER)
        assert (today.grade or today.variant.key).startswith(game) and today.deal >= 10**19
        assert not today.grade or has_grade(today.grade, lay_out(today.variant, today.deck))
        await ada.win()
        assert not (await services.records.of(SERVER, 1)).week_titles
        clock.now += DAY
    assert await points(services, Period.LAST_WEEK) == [(1, 1, 40)]
    post = await services.posting.compose(await services.calendar.today(SERVER))
    assert [*post.champions] == ["week"] and post.champions["week"][0].name == "Ada"
    clock.set("2027-02-01T12:00Z")
    record = await services.records.of(SERVER, 1)
    assert (record.week_titles, record.month_titles, record.best_streak) == (1, 1, 7)
    assert await points(services, Period.LAST_MONTH) == [(1, 1, 40)]


async def test_a_run_of_undos_or_a_restart_is_one_assist_and_another_try(services, sunday, ada):
    line = await ada.winning_line()
    await ada.make(line[:3])
    for _ in range(3):
        await services.play.undo(ada.target)
    await ada.make(line[:5])
    await services.play.restart(ada.target)
    await ada.make(line)
    saved = await services.play.look(ada.target)
    assert (saved.assists, saved.try_number) == (2, 3)
    assert [len(game.moves) for game in saved.tries] == [3, 5, 32]
    assert await points(services, Period.WEEK) == [(1, 1, 8)]


async def test_a_win_earns_two_at_least(services, sunday, ada):
    for move in await ada.winning_line():
        await services.play.hint(ada.target)
        await ada.make([move])
    assert await points(services, Period.WEEK) == [(1, 1, 2)]


async def test_level_points_are_split_by_assists_and_then_time(services, clock):
    players = [Entrant(services, number) for number in (1, 2, 3)]
    for player, hints, seconds in zip(players, (2, 1, 1), (10, 50, 30), strict=True):
        line = await player.winning_line()
        clock.now += seconds
        for number, move in enumerate(line):
            if number < hints:
                await services.play.hint(player.target)
            await player.make([move])
    assert await points(services, Period.MONTH) == [(1, 3, 2), (2, 2, 2), (3, 1, 2)]


async def test_nothing_leads_to_an_open_dailys_solution(services, sunday, ada):
    await ada.get_stuck()
    assert (await services.play.show(ada.target)).verdict is None
    for forbidden in (
        services.play.go_back(ada.target),
        services.reviews.of(ada.target),
        services.daily.closed_attempt(SERVER, ada.id),
        services.daily.closed_attempt(SERVER, ada.id, 1),
        services.calendar.closed(SERVER, 1),
    ):
        with pytest.raises(Refused):
            await forbidden


async def test_a_deal_found_ahead_needs_no_search_and_follows_a_new_set_up(
    services, clock, monkeypatch
):
    await services.calendar.today(SERVER)
    await services.calendar.find_ahead()
    clock.now += DAY
    with monkeypatch.context() as patch:
        patch.delattr(Searches, "run")
        assert (await services.calendar.today(SERVER)).grade is Grade.EASY
    await services.calendar.find_ahead()
    await services.calendar.set_up(Server(SERVER))
    clock.now += DAY
    assert (await services.calendar.today(SERVER)).variant == SUIT_ELEVENS


async def test_a_puzzle_comes_from_stock_and_only_once(services, monkeypatch):
    await services.dealing.stock.take(OPEN_ELEVENS, Grade.EASY)
    await services.dealing.stock.fill()
    monkeypatch.delattr(Searches, "run")
    order = Order(OPEN_ELEVENS, Source.PUZZLE, grade=Grade.EASY)
    await asyncio.gather(*(services.dealing.start(user_id, order) for user_id in (1, 2)))
    one, other = [await services.play.look(Target(user_id)) for user_id in (1, 2)]
    assert one.deal != other.deal < 10**6 and has_grade(Grade.EASY, one.game.position)
