"""A week of play earns a spare day, and the week's puzzles rise."""

import pytest

from bot.rules.game import read_game
from bot.rules.rungs import rung_of
from bot.storage.servers import WORLD, Server
from tests.dailies import DAY, SERVER
from tests.puzzles import play_five


@pytest.fixture(params=[SERVER, WORLD], ids=["server", "world"])
async def league(request, services):
    await services.calendar.set_up(Server(SERVER, five=True))
    return request.param


async def test_the_week_rises_from_monday_to_sunday(services, clock, league):
    week = []
    for _ in range(7):
        today = await services.calendar.today(league)
        rungs = [rung_of(read_game(today.variant, each).position) for each in today.puzzles]
        assert tuple(rungs) == today.rungs and len(set(today.puzzles)) == 5
        week.append(" ".join(map(str, rungs)))
        clock.now += DAY
    assert week == [
        *("1 1 2 2 3", "1 2 2 3 4", "1 2 3 4 5", "1 2 3 5 6"),
        *("1 2 4 5 7", "1 2 4 6 8", "2 4 6 8 10"),
    ]


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("++++++.+", 1),
        ("+++++++.+", 8),
        ("+++++++..+", 1),
        ("+++++++.+.+", 1),
        ("+++++++.+++++++.+", 15),
        ("++++++++++++++..+", 1),
    ],
)
async def test_each_seventh_day_earns_one_spare_day(services, clock, league, days, streak):
    for day in days:
        await services.calendar.today(league)
        if day == "+":
            await play_five(services, 1, "+", league)
        clock.now += DAY
    clock.now -= DAY
    assert (await services.records.of(league, 1)).honours.streak == streak


async def test_a_day_on_which_the_bot_never_ran_costs_no_spare_day(services, clock, league):
    for day in "+++++++-+.+":
        if day != "-":
            await services.calendar.today(league)
        if day == "+":
            await play_five(services, 1, "+", league)
        clock.now += DAY
    clock.now -= DAY
    assert (await services.records.of(league, 1)).honours.streak == 9


@pytest.mark.parametrize(("cut_short", "days"), [(True, 2), (False, 1)])
async def test_a_day_without_a_point_ends_the_servers_streak_unless_it_was_cut_short(
    services, clock, cut_short, days
):
    await services.calendar.set_up(Server(SERVER, five=True))
    await play_five(services, 1, "+", SERVER)
    clock.set("2027-01-05T00:01Z")
    await services.calendar.today(SERVER)
    await services.calendar.set_up(Server(SERVER, five=True, minute=14 * 60 * cut_short))
    clock.now = (await services.calendar.today(SERVER)).closes_at
    today = (await play_five(services, 1, "+", SERVER)).entry.challenge
    assert (await services.posting.compose(today)).days_in_a_row == days


async def test_a_server_without_posts_is_due_for_as_long_as_a_member_holds_a_spare_day(
    services, clock
):
    await services.calendar.set_up(Server(SERVER, five=True))
    for _ in range(7):
        await play_five(services, 1, "+", SERVER)
        clock.now += DAY
    for due in ([SERVER], [SERVER], []):
        assert (await services.posting.due())[0] == due
        await services.calendar.today(SERVER)
        clock.now += DAY


@pytest.mark.parametrize(("hours", "streak"), [(29, 1), (31, 2), (100, 2)])
async def test_the_daily_that_was_open_when_a_long_outage_began_breaks_no_streak(
    services, clock, league, hours, streak
):
    await play_five(services, 1, "+", league)
    clock.set("2027-01-05T00:01Z")
    await services.calendar.today(league)
    await services.presence.beat(connected=True)
    clock.now += hours * 3600
    await services.presence.beat(connected=False)
    await play_five(services, 1, "+", league)
    assert (await services.records.of(league, 1)).honours.streak == streak
