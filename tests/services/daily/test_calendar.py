from datetime import date
from itertools import product

import pytest

from bot.services.daily.days import day_at
from bot.services.daily.standings import Period
from bot.storage.servers import Server
from tests.dailies import DAY, SERVER, Entrant, sweep_for

HOUR = 3600
SETTINGS = [("Pacific/Kiritimati", 0), ("UTC", 0), ("EST", 1290), ("Pacific/Pago_Pago", 1410)]


@pytest.mark.parametrize("hours", [1, 13, 23])
async def test_no_set_up_makes_a_day_longer_than_36_hours(services, clock, monkeypatch, hours):
    monkeypatch.setattr("bot.services.worker_side.find_deal", lambda *_: 15891)
    calendar = services.calendar
    for server_id, (old, new) in enumerate(product(SETTINGS, repeat=2), 1):
        await calendar.set_up(Server(server_id, *old))
        clock.now = (await calendar.today(server_id)).closes_at
        await calendar.today(server_id)
        clock.now += hours * HOUR
        await calendar.set_up(server := Server(server_id, *new))
        days = []
        for _ in range(4):
            days.append(today := await calendar.today(server_id))
            length = today.closes_at - today.opened_at
            assert length <= 36 * HOUR and not (today.shortened and length >= DAY)
            clock.now = today.closes_at
        assert [each.day for each in days] == sorted(each.day for each in days)
        assert (today.day, length) == (day_at(today.opened_at, server), DAY)


async def test_a_long_day_that_is_made_shorter_is_not_cut_short(services, clock):
    clock.set("2027-01-05T00:00Z")
    await services.calendar.today(SERVER)
    for minute, shortened in [(600, False), (300, False), (1380, True), (0, False)]:
        await services.calendar.set_up(Server(SERVER, minute=minute))
        assert (await services.calendar.today(SERVER)).shortened is shortened


async def test_a_clock_that_was_ahead_crowns_nobody_and_its_points_come_back(services, clock):
    async def points(period):
        return [line.score for line in (await services.standings.of(SERVER, period, 1)).table.lines]

    await (ada := Entrant(services, 1)).win()
    clock.now += 35 * DAY
    await ada.win()
    early = await services.calendar.today(SERVER)
    clock.now -= 35 * DAY
    today = await services.calendar.today(SERVER)
    early = await services.calendar.closed(SERVER, early.number)
    assert early.day == today.day == date(2027, 1, 4)
    assert [(await services.posting.compose(each)).champions for each in (early, today)] == [{}, {}]
    record = await services.records.of(SERVER, 1)
    assert (record.week_titles, record.month_titles) == (0, 0)
    assert [await points(each) for each in (Period.WEEK, Period.MONTH, Period.ALL)] == [[6]] * 3
    clock.now += 35 * DAY
    assert await points(Period.WEEK) == await points(Period.MONTH) == []


async def test_the_sweep_follows_a_jump_only_by_steps(services, clock):
    await services.parties.open(1, "Ada")
    await services.privacy.sweep()
    for days in (30, -30, 30):
        clock.now += days * DAY
        await services.privacy.sweep()
        assert await services.privacy.knows(1)
    await sweep_for(services, days=7)
    assert not await services.privacy.knows(1)


async def test_a_removal_changes_the_posts_of_its_day_week_and_month(services, clock):
    async def stale():
        return [challenge.number for challenge in (await services.posting.due())[1]]

    await Entrant(services, 1).win()
    for number, days in enumerate([1, 1, 5, 1, 20, 1, 30], 1):
        await services.posting.sent(await services.calendar.today(SERVER), 1, number)
        clock.now += days * DAY
    await services.calendar.today(SERVER)
    for hidden in (True, False):
        assert await stale() == []
        await services.moderation.hide(SERVER, 1, 1, hidden)
        assert await stale() == [1, 2, 4, 6]
        for challenge in (await services.posting.due())[1]:
            await services.posting.edited(await services.posting.compose(challenge))


async def test_no_points_earn_no_podium(services, clock):
    ada = Entrant(services, 1)
    await ada.make((await ada.winning_line())[:2])
    clock.now += DAY
    post = await services.posting.compose(await services.calendar.today(SERVER))
    assert not post.podium and (await ada.honours()).podiums == 0


async def test_a_time_that_is_changed_and_changed_back_cuts_nothing_short(services):
    await services.calendar.set_up(Server(SERVER, minute=9 * 60))
    await services.calendar.today(SERVER)
    for hour, shortened in ((7, True), (9, False), (11, False), (9, False)):
        await services.calendar.set_up(Server(SERVER, minute=hour * 60))
        assert (await services.calendar.today(SERVER)).shortened == shortened
