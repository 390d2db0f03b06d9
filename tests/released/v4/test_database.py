"""A database that version 23 wrote opens whole, on SQLite and on PostgreSQL."""

from bot.rules.game import write_start
from bot.services.play import Target
from bot.storage.servers import WORLD
from tests.dailies import DAY, SERVER
from tests.puzzles import end_turn, play_five
from tests.released.files import rows_in

CONTEST = 1887089558815428814


async def test_every_row_keeps_every_value(version_23, database):
    before = {query: rows for query, rows in rows_in(version_23) if "upcoming" not in query}
    async with database.transaction() as tx:
        assert {query: set(map(tuple, await tx.rows(query))) for query in before} == before
    assert len(before) == 15


async def test_the_open_fives_go_on_with_their_own_puzzles(services):
    for league in (SERVER, WORLD):
        turns = [await play_five(services, 3, mark, league) for mark in "+-+"]
        attempt = turns[-1].entry.attempt
        assert (attempt.marks, attempt.points) == ("+-+-+", 6)
        assert [write_start(turn.saved.game) for turn in turns] == [*attempt.challenge.puzzles[2:]]


async def test_the_spare_day_covers_a_missed_daily(services, clock):
    clock.now += DAY
    await play_five(services, 1, "+", SERVER)
    record = await services.records.of(SERVER, 1)
    assert (record.honours.streak, record.spare) == (8, False)


async def test_the_puzzle_challenge_goes_on(services):
    own = (await services.contests.enter(CONTEST, 3, "Player 3")).own
    await end_turn(services, await services.play.show(Target(3, own.game_id)), solved=False)
    scoreboard = await services.contests.scoreboard(CONTEST)
    assert (scoreboard.solved.names, scoreboard.missed.names) == (("Player 1",), ("Player 3",))
