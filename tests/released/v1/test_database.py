"""A database that version 5 wrote opens whole."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS
from bot.services.daily.standings import Period
from bot.services.errors import Refused
from bot.services.play import Target
from bot.storage.engines.file import check_database, migrations, open_database
from bot.storage.games import Source
from tests.dailies import DAY, SERVER, Entrant
from tests.released.files import rows_in


@pytest.mark.parametrize("version", range(1, 6))
async def test_every_row_keeps_every_value(version_5, tmp_path, version):
    """An earlier version gets those of the rows and columns that it had room for."""
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript(f"{''.join(migrations()[:version])} PRAGMA user_version = {version};")
        file.execute("ATTACH ? AS five", (str(version_5),))
        for (table,) in file.execute(
            "SELECT name FROM sqlite_schema WHERE sql LIKE '%STRICT%'"
        ).fetchall():
            columns = ", ".join(row[1] for row in file.execute(f"PRAGMA table_info({table})"))
            file.execute(f"INSERT INTO main.{table} SELECT {columns} FROM five.{table}")
    before = dict(rows_in(path))
    async with open_database(path):
        pass
    with closing(sqlite3.connect(path)) as file:
        assert {query: set(file.execute(query)) for query in before} == before
    assert before and await check_database(path)


async def test_free_games_go_on(services):
    ada, bo, cy = [await services.play.look(Target(user_id)) for user_id in (1, 2, 3)]
    assert len(ada.game.moves) == 3 and ada.selection and ada.preferences.two_colours
    assert bo.deal == 10**20 and bo.private and bo.hint and bo.preferences.text_only
    assert cy.outcome == "stuck" and not (await services.play.undo(Target(3))).saved.outcome
    tally = (await services.stats.of(1, SERVER)).tallies[ELEVENS][Source.RANDOM]
    assert (tally.wins, tally.best_seconds) == (1, 70)


async def test_dailies_keep_their_points_streaks_and_attempts(services, clock):
    async def points(period):
        lines = (await services.standings.of(SERVER, period, 1)).table.lines
        return [(line.name, line.score) for line in lines]

    ada, bo = Entrant(services, 1, "Ada"), Entrant(services, 2, "Bo")
    assert await points(Period.ALL) == [("Ada", 9), ("Bo", 4), ("Cy", 1)]
    await bo.win()
    assert await points(Period.WEEK) == [("Ada", 3), ("Bo", 2)]
    with pytest.raises(Refused):  # Erased after opening today's.
        await Entrant(services, 4).enter()
    clock.now += DAY
    await ada.win()
    assert await ada.honours() == (4, 3)


async def test_a_party_goes_on(services):
    party = (await services.parties.clear(2, 1)).party
    for card in legal_moves(party.game.position)[0]:
        party = (await services.parties.select(2, 2, card)).party
    assert [seat.score for seat in party.seats] == [2, 2]
    assert (await services.stats.of(1, None)).party == (1, 1)


async def test_totals_gain_their_tie_breaks_and_members_their_best_streak(services):
    for period, effort in [
        (Period.ALL, (2, 180)),
        (Period.LAST_WEEK, (2, 180)),
        (Period.MONTH, (1, 90)),
    ]:
        assert (await services.standings.of(SERVER, period, 1)).table.lines[1].effort == effort
    record = await services.records.of(SERVER, 1)
    assert (record.best_streak, record.week_titles, record.month_titles) == (3, 1, 1)
