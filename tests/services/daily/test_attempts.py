import asyncio
from datetime import date
from random import Random

import pytest

from bot.rules.dealer import careful_play_wins, wins_at_random
from bot.rules.position import lay_out
from bot.rules.variants import ELEVENS
from bot.services.daily.standings import Period
from bot.services.errors import Refused
from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.storage.servers import Server
from bot.storage.transactions import StorageError
from tests.dailies import DAY, SERVER, Entrant


@pytest.fixture
def ada(services):
    return Entrant(services, 1)


@pytest.fixture
def bo(services):
    return Entrant(services, 2)


async def table(services, period=Period.TODAY, asker=1):
    standings = await services.standings.of(SERVER, period, asker)
    return [(line.place, line.user_id, line.score) for line in standings.table.lines]


@pytest.mark.searches
async def test_the_deal_is_fair_and_the_same_for_all_who_ask_at_once(services):
    (challenge,) = set(await asyncio.gather(*(services.calendar.today(SERVER) for _ in range(5))))
    position = lay_out(challenge.variant, challenge.deck)
    assert careful_play_wins(position)
    assert not all(wins_at_random(position, Random(seed)) for seed in range(60))
    assert challenge.deal != (await services.calendar.today(SERVER + 1)).deal


async def test_two_finishes_at_the_same_instant_share_a_place(services, clock, ada, bo):
    await asyncio.gather(ada.enter(), bo.enter())
    clock.now += 60
    await asyncio.gather(ada.win(), bo.win())
    assert sorted(await table(services)) == [(1, 1, (52, 0, 60)), (1, 2, (52, 0, 60))]
    assert sorted(await table(services, Period.ALL)) == [(1, 1, 3), (1, 2, 3)]
    clock.now += DAY
    assert len(await table(services, Period.YESTERDAY)) == 2
    assert await ada.honours() == await bo.honours() == (1, 1)


async def test_fewer_assists_beat_less_time(services, clock, ada, bo):
    await asyncio.gather(ada.enter(), bo.enter())
    await services.play.hint(ada.target)
    await ada.win()
    clock.now += 500
    await bo.win()
    assert await table(services) == [(1, 2, (52, 0, 500)), (2, 1, (52, 1, 0))]
    assert await table(services, Period.WEEK) == [(1, 2, 3), (2, 1, 2)]


async def test_stuck_then_undone_then_won_counts_once(services, ada):
    await ada.get_stuck()
    best = await table(services)
    assert await table(services, Period.MONTH) == [(1, 1, 1)]
    while (await services.play.look(ada.target)).game.moves:
        await services.play.undo(ada.target)
    assert await table(services) == best
    await ada.win()
    assert await table(services, Period.MONTH) == [(1, 1, 2)]
    assert (await ada.honours()).streak == 1


async def test_a_finish_across_the_days_boundary_is_unranked(services, clock, ada):
    *early, last = await ada.winning_line()
    await ada.make(early)
    before = await table(services)
    clock.set("2027-01-05T00:00Z")
    await ada.make([last])
    saved = await services.play.look(ada.target)
    assert saved.outcome == "won" and (await services.daily.entry(saved)).late
    assert await table(services, Period.YESTERDAY) == before
    assert await table(services) == await table(services, Period.ALL) == []
    assert (await ada.honours()).streak == 0


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin"])
async def test_a_change_of_zone_at_midday_keeps_the_deal_and_the_streak(services, clock, ada, zone):
    first = await services.calendar.today(SERVER)
    await ada.enter()
    await services.calendar.set_up(Server(SERVER, zone, minute=90, variant=ELEVENS))
    same = await services.calendar.today(SERVER)
    assert (same.id, same.deck, same.variant) == (first.id, first.deck, first.variant)
    await ada.win()
    clock.now = same.closes_at
    second = await services.calendar.today(SERVER)
    assert (second.number, second.variant) == (2, ELEVENS) and second.day > first.day
    await ada.win()
    assert (await ada.honours()).streak == 2


async def test_moving_the_clock_back_gives_no_date_a_second_challenge(services, clock):
    await services.calendar.today(SERVER)
    clock.set("2027-01-05T01:00Z")
    await services.calendar.set_up(Server(SERVER, "America/Los_Angeles"))
    assert (await services.calendar.today(SERVER)).day == date(2027, 1, 5)


@pytest.mark.sqlite
async def test_forty_days_with_a_restart_on_each(tmp_path, clock):
    for _ in range(40):
        clock.now += DAY
        async with open_database(tmp_path / "forty.db") as database:
            services = Services(database, clock)
            ada = Entrant(services, 1)
            await ada.win()
            honours, points = await ada.honours(), await table(services, Period.ALL)
    assert (honours, points) == ((40, 39), [(1, 1, 120)])


async def test_downtime_keeps_a_streak_but_a_missed_day_ends_it(services, clock, ada):
    await ada.win()
    clock.now += 5 * DAY
    await ada.get_stuck()
    for streak, due in ((2, [SERVER]), (0, [])):  # The bot runs, and nobody plays.
        clock.now += DAY
        assert (await services.posting.due())[0] == due
        if due:
            await services.calendar.today(SERVER)
        assert (await ada.honours()).streak == streak
    await ada.win()
    assert (await ada.honours()).streak == 1


async def test_giving_up_earns_nothing(services, ada):
    await ada.enter()
    await services.play.resign(ada.target)
    assert await table(services, Period.ALL) == [] and (await ada.honours()).streak == 0
    assert (await ada.enter()).outcome == "resigned"


async def test_a_removed_result_is_hidden_and_gets_no_second_try(services, ada):
    await ada.win()
    await services.daily.remove(SERVER, ada.id)
    assert await table(services) == await table(services, Period.ALL) == []
    assert (await ada.enter()).outcome == "won"
    with pytest.raises(Refused):
        await services.daily.remove(SERVER, ada.id)


async def test_the_clock_starts_once_when_the_board_is_first_sent(services, clock, ada):
    await services.daily.enter(SERVER, ada.id, "Ada")  # This board never arrived.
    for _ in range(2):
        clock.now += 100
        await ada.enter()
    await ada.win()
    assert await table(services) == [(1, 1, (52, 0, 100))]


async def test_a_table_lists_25_players_or_else_the_top_ten_and_the_asker(services, clock):
    players = [Entrant(services, number) for number in range(1, 15)]
    lines = [await player.winning_line() for player in players]
    for player, line in zip(players, lines, strict=True):
        clock.now += player.id != 14  # The last two tie.
        await player.make(line[:6])
    for number in range(15, 26):
        await Entrant(services, number).enter()
    assert len(await table(services, asker=14)) == 25
    await Entrant(services, 26).enter()
    assert [place for place, *_ in await table(services, asker=14)] == [*range(1, 11), 13]


@pytest.mark.sqlite
async def test_a_move_that_cannot_be_saved_scores_nothing(services, database, ada):
    *early, last = await ada.winning_line()
    await ada.make(early)
    async with database.transaction() as tx:
        await tx.run("CREATE TRIGGER broken AFTER UPDATE ON games BEGIN SELECT nonsense(); END")
    with pytest.raises(StorageError):
        await ada.make([last])
    assert await table(services, Period.ALL) == []


@pytest.mark.parametrize("days", [3, 365])
async def test_a_clock_that_was_ahead_stops_no_daily_and_breaks_no_streak(
    services, clock, ada, caplog, days
):
    await ada.win()
    clock.now += days * DAY
    await services.calendar.today(SERVER)
    clock.now -= days * DAY
    for day in (4, 5):
        assert (await services.calendar.today(SERVER)).day == date(2027, 1, day)
        clock.now += DAY * (day == 4)
    await ada.win()
    assert (await ada.honours()).streak == 2 and len(caplog.records) == 1


async def test_a_day_that_set_up_cut_short_breaks_no_streak(services, clock, ada):
    await ada.win()
    clock.set("2027-01-05T00:05Z")
    await services.calendar.today(SERVER)
    await services.calendar.set_up(Server(SERVER, "Pacific/Kiritimati"))
    clock.set("2027-01-05T10:01Z")
    assert (await ada.honours()).streak == 1
    await ada.win()
    assert (await ada.honours()).streak == 2


async def test_a_removal_never_touches_a_streak(services, ada):
    await ada.enter()
    await services.daily.remove(SERVER, ada.id)
    await ada.win()
    assert (await ada.honours()).streak == 1 and await table(services, Period.ALL) == []


async def test_a_removal_takes_back_only_podiums_that_were_given(services, clock):
    players = [Entrant(services, number) for number in range(1, 5)]
    for player in players:
        await player.enter()
        clock.now += player.id
        await player.win()
    clock.now += DAY
    await services.calendar.today(SERVER)
    await services.privacy.forget(1)
    await services.moderation.hide(SERVER, 4, "yesterday")
    assert [(await player.honours()).podiums for player in players] == [0, 1, 1, 0]


async def test_a_clock_that_goes_back_reopens_no_daily_whose_deal_is_out(services, clock, ada):
    line = await ada.winning_line()
    clock.set("2027-01-05T00:10Z")
    await services.calendar.today(SERVER)
    clock.now -= 3600
    await ada.make(line)
    assert await table(services, Period.ALL) == []


async def test_a_daily_that_opens_minutes_before_it_closes_breaks_no_streak(services, clock, ada):
    await ada.win()
    clock.set("2027-01-05T23:55Z")
    await services.calendar.today(SERVER)
    clock.now += 600
    await ada.win()
    assert (await ada.honours()).streak == 2
