import asyncio

import pytest

from bot.rules.rungs import rung_of
from bot.services.daily.standings import Period
from bot.services.errors import Refused
from bot.services.play import Target
from bot.services.reviews import Point
from bot.services.services import Services
from bot.storage.servers import WORLD, Server
from tests.dailies import DAY, SERVER, sweep_for
from tests.puzzles import end_turn, play_five


@pytest.fixture(autouse=True)
async def server(services):
    await services.calendar.set_up(Server(SERVER, five=True))


async def table(services, period=Period.TODAY):
    lines = (await services.standings.of(SERVER, period, None)).table.lines
    return [(line.user_id, line.points if line.marks else line.score) for line in lines]


@pytest.mark.searches
async def test_each_day_has_five_puzzles_of_its_rungs_found_ahead(services, monkeypatch):
    await services.calendar.find_ahead()
    monkeypatch.setattr("bot.services.worker_side.find_puzzles", None)
    rungs = []
    for _ in range(5):
        turn = await services.daily.open(SERVER, 1, "Ada")
        rungs.append(rung_of(turn.saved.game.position))
        await services.play.resign(Target(1, turn.saved.id))
    assert rungs == [1, 1, 2, 2, 3]


async def test_level_points_go_by_the_time_that_puzzles_were_open(services, clock):
    await play_five(services, 1, "++-+-", SERVER, seconds=20)
    for mark in "-+-++":
        await play_five(services, 2, mark, SERVER, seconds=10)
        clock.now += 600
    await play_five(services, 3, "--", SERVER)
    assert await table(services) == [(2, 6), (1, 6), (3, 0)]
    assert await table(services, Period.WEEK) == [(2, 6), (1, 6)]
    assert (await services.stats.of(1, SERVER)).ratings == ()


async def test_opening_twice_at_once_or_after_a_restart_is_the_same_puzzle(
    services, database, clock
):
    await play_five(services, 1, "+-", SERVER)
    opens = [each.daily.open(SERVER, 1, "Ada") for each in (services, Services(database, clock))]
    one, other = await asyncio.gather(*opens)
    assert one.saved.id == other.saved.id and one.saved.rung == 2


async def test_a_puzzle_that_ends_after_the_close_is_unranked(services, clock):
    await play_five(services, 1, "+", SERVER)
    going = await services.daily.open(SERVER, 1, "Ada")
    clock.now += DAY
    assert (await end_turn(services, going, solved=True)).entry.late
    assert await table(services, Period.YESTERDAY) == [(1, 2)]


async def test_solutions_and_other_tries_wait_for_the_close(services, clock):
    missed = await play_five(services, 1, "-", SERVER)
    target, day = Target(1, missed.saved.id), missed.entry.attempt.challenge
    asks = [
        lambda: services.reviews.solution(target, Point(1, 0)),
        lambda: services.reviews.practise(target, Point(1, 0)),
        lambda: services.daily.replay(2, day.id, 4),
    ]
    for ask in asks:
        with pytest.raises(Refused):
            await ask()
    clock.now += DAY
    assert all([await ask() for ask in asks])


@pytest.mark.parametrize("league", [SERVER, WORLD])
async def test_forgetting_erases_every_puzzle_and_buys_no_second_attempt(services, league):
    await play_five(services, 1, "+++++", league)
    await services.privacy.forget(1)
    with pytest.raises(Refused):
        await services.daily.open(league, 1, "Ada")
    assert not await services.privacy.knows(1)
    assert not any((await services.standings.of_the_world(1)).spread)


async def test_a_server_that_left_takes_its_puzzles_along_and_the_world_stays(
    services, database, clock
):
    for league in (SERVER, WORLD):
        await play_five(services, 1, "++", league)
    await services.membership.reconcile([])
    clock.now += 30 * DAY
    await sweep_for(services, 1)
    async with database.transaction() as tx:
        assert await tx.number("SELECT count(*) FROM games") == 2
        assert [tuple(row) for row in await tx.rows("SELECT server_id, name FROM members")] == [
            (WORLD, "")
        ]


async def test_the_world_counts_how_many_solved_each_number_and_keeps_streaks(services, clock):
    turns = await asyncio.gather(
        *(play_five(services, n, m, WORLD) for n, m in enumerate(["+++++", "+-+--", "++---"], 1))
    )
    await play_five(services, 4, "++++", WORLD)
    assert len({turn.saved.game.start for turn in turns}) == 1
    assert (await services.standings.of_the_world(1)).spread == [0, 0, 2, 0, 0, 1]
    clock.now += DAY
    assert (await play_five(services, 2, "-----", WORLD)).entry.standing[:4] == (1, 1, 1, 2)
    assert (await services.standings.of_the_world(2, 0)).own.marks == "+-+--"


@pytest.mark.sqlite
async def test_a_player_of_the_world_takes_no_lock_but_their_own(services, database, monkeypatch):
    await services.calendar.today(WORLD)
    keys, transaction = set(), database.transaction

    async def lock(_, key):
        keys.add(key)

    monkeypatch.setattr("bot.storage.engines.sqlite.SqliteTransaction.lock", lock)
    monkeypatch.setattr(database, "transaction", lambda key=None: keys.add(key) or transaction(key))
    await play_five(services, 1, "+++++", WORLD)
    await services.standings.of_the_world(1)
    assert keys == {None, 1}


async def test_always_hides_later_results_and_the_ladder_until_it_is_undone(services, clock):
    async def listed():
        ladder = await services.ladder.standings(SERVER, 2)
        return await table(services, Period.ALL), len(ladder.lines)

    await services.moderation.hide(SERVER, 1, "always", removal=7)
    await services.privacy.forget(1)
    clock.now += DAY
    await play_five(services, 1, "++", SERVER)
    await services.ladder.open(1, "Ada", SERVER)
    assert await listed() == ([], 0)
    await services.moderation.hide(SERVER, 1, "all", hidden=False, removal=7)
    clock.now += DAY
    await play_five(services, 1, "+", SERVER)
    assert await listed() == ([(1, 6)], 1)


async def test_a_server_is_new_only_once(services):
    joins = await asyncio.gather(*map(services.membership.joined, (5, 5, SERVER)))
    await services.membership.left(5)
    assert (*sorted(joins), await services.membership.joined(5)) == (False, False, True, False)


async def test_the_later_of_two_with_one_name_has_the_number_in_every_table(services):
    await play_five(services, 1, "+", SERVER)
    await play_five(services, 2, "++", SERVER)
    for user_id in (2, 1):
        await services.daily.open(SERVER, user_id, "Robin")
    for period in (Period.TODAY, Period.ALL):
        lines = (await services.standings.of(SERVER, period, None)).table.lines
        assert [(line.user_id, line.namesake) for line in lines] == [(2, 1), (1, 2)]
