"""A database that version 18 wrote opens whole, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules.game import write_start
from bot.services.daily.standings import Period
from bot.services.errors import Refused
from bot.services.play import Target
from bot.services.services import Services
from bot.storage import attempts, members, tallies
from bot.storage.engines.file import open_database
from bot.storage.servers import WORLD
from tests.dailies import DAY, SERVER
from tests.puzzles import end_turn, play_five
from tests.released.files import rows_in

REPLAY, RETRY = 1886546113331723659, 1886546134303484356


async def table(services, period):
    lines = (await services.standings.of(SERVER, period, None)).table.lines
    return [(line.place, line.user_id, line.points or line.score) for line in lines]


async def test_every_row_keeps_every_value(version_18, database):
    before = {query: rows for query, rows in rows_in(version_18) if "upcoming" not in query}
    async with database.transaction() as tx:
        assert {query: set(map(tuple, await tx.rows(query))) for query in before} == before
    assert len(before) == 11


async def test_a_closed_five_keeps_its_table_and_its_review(services):
    assert await table(services, Period.YESTERDAY) == [
        (1, 3, 8),
        (2, 1, 6),
        (3, 2, 2),
        (4, 5, (0, 0, 0)),
    ]
    review = await services.play.show(await services.daily.closed_attempt(SERVER, 1))
    assert (review.saved.rung, review.saved.outcome) == (4, "stuck")
    assert len(review.entry.game_ids) == 5


@pytest.mark.parametrize("league", [SERVER, WORLD])
async def test_a_half_played_five_goes_on_with_its_own_rungs(services, league):
    turns = [await play_five(services, 3, mark, league) for mark in "++-"]
    assert [turn.saved.rung for turn in turns] == [4, 6, 8]
    attempt = turns[-1].entry.attempt
    assert (attempt.marks, attempt.points) == ("+-++-", 6)
    assert [write_start(turn.saved.game) for turn in turns] == [*attempt.challenge.puzzles[2:]]


async def test_the_worlds_puzzles_count_those_who_ended_them_before_the_upgrade(services, database):
    today = await services.calendar.today(WORLD)
    async with database.transaction() as tx:
        marks = await attempts.marks_at(tx, today.id)
        counted = [await tallies.solvers(tx, today.id, place) for place in range(5)]
    assert counted == [marks.solvers(place) for place in range(5)] and counted[0].ended > 1


@pytest.mark.parametrize(
    ("streak", "last_day", "spare"), [(6, 2, False), (7, 2, True), (9, 1, True), (9, 0, False)]
)
async def test_a_live_streak_of_a_week_gets_a_spare_day(version_18, streak, last_day, spare):
    with closing(sqlite3.connect(version_18)) as file, file:
        file.execute("UPDATE members SET streak = ?, streak_number = ?", (streak, last_day))
        file.execute(
            "INSERT INTO processes (shards, connected, seen_at) VALUES ('0', 1, 1799150700)"
        )
    async with open_database(version_18) as database, database.transaction() as tx:
        assert await members.has_a_spare(tx, SERVER, 1) == spare


async def test_the_world_keeps_its_counts(services):
    await play_five(services, 3, "+++", WORLD)
    assert (await services.standings.of_the_world(3)).spread == [0, 0, 1, 0, 1, 0]
    await services.privacy.forget(1)
    assert (await services.standings.of_the_world(3)).spread == [0, 0, 0, 0, 1, 0]


async def test_a_replay_goes_on(services):
    turn = await services.play.show(await services.daily.target(200, 1))
    assert turn.saved.id == REPLAY and turn.saved.rung == 2
    assert (await end_turn(services, turn, solved=True)).saved.outcome == "won"


async def test_puzzles_found_ahead_give_way_to_those_that_explain_every_miss(
    services, version_18, clock
):
    with closing(sqlite3.connect(version_18)) as file:
        ((ahead,),) = file.execute("SELECT puzzles FROM upcoming WHERE server_id = 100")
    clock.now += DAY
    puzzles = (await services.calendar.today(SERVER)).puzzles
    assert len(puzzles) == 5 and set(puzzles).isdisjoint(ahead.split(";"))


async def test_a_retry_stays_unrated_and_the_ladder_goes_on(services):
    await end_turn(services, await services.play.show(Target(3, RETRY)), solved=True)
    await end_turn(services, await services.ladder.open(3, "Cy", SERVER), solved=True)
    assert (await services.stats.of(3, SERVER)).ratings == (140, 180, 120, 160)


async def test_a_removal_and_an_erasure_still_hold(services):
    await play_five(services, 4, "+", SERVER)
    assert await table(services, Period.ALL) == [(1, 1, 16), (2, 3, 10), (3, 2, 2)]
    with pytest.raises(Refused):
        await services.daily.open(SERVER, 6, "Erased")


async def test_a_server_that_never_had_the_bot_is_welcomed_when_it_adds_it(version_18, clock):
    with closing(sqlite3.connect(version_18)) as file, file:
        file.execute("UPDATE servers SET channel_id = NULL, language = NULL, five = 0 WHERE id > 0")
    async with open_database(version_18) as database:
        posting = Services(database, clock).posting
        await posting.reconcile([])
        assert [await posting.joined(SERVER) for _ in range(2)] == [True, False]
