import sqlite3
from contextlib import closing

import pytest

from bot.rules.variants import ELEVENS
from bot.services.dealing import Order
from bot.services.errors import Refused
from bot.storage.games import Source
from tests.dailies import DAY, SERVER, Entrant, sweep_for

ADA = 0x0123456789ABCDEF


async def rows(database, *tables):
    async with database.transaction() as tx:
        return [await tx.number(f"SELECT count(*) FROM {table}") for table in tables]


@pytest.mark.sqlite
async def test_forgetting_leaves_no_trace_in_the_files_and_spares_others(services, tmp_path):
    await services.dealing.start(ADA, Order(ELEVENS, Source.RANDOM))
    await Entrant(services, ADA, "Ada Lovelace").win()
    await services.profiles.change(ADA, "text_only", True)
    await services.parties.open(ADA, "Ada Lovelace")
    await services.ladder.open(ADA, "Ada Lovelace", SERVER)
    await (bo := Entrant(services, 2)).win()
    await services.privacy.forget(ADA)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Lovelace" not in stored and ADA.to_bytes(8) not in stored
    assert (await bo.honours()).streak == 1


async def test_forgetting_buys_no_second_attempt(services, database, clock):
    await (ada := Entrant(services, ADA)).enter()
    for _ in range(2):
        await services.privacy.forget(ADA)
        await services.privacy.sweep()
        with pytest.raises(Refused):
            await ada.enter()
    clock.now += DAY
    await sweep_for(services, days=1)
    assert await rows(database, "spent", "members") == [0, 0]
    assert (await ada.enter()).game.moves == ()


async def test_a_servers_data_goes_30_days_after_removal_unless_it_is_back(
    services, database, clock
):
    for server in (SERVER, SERVER + 1):
        await Entrant(services, ADA, server=server).win()
        await services.membership.left(server)
    await services.dealing.start(ADA, Order(ELEVENS, Source.RANDOM))
    tables = ("servers", "challenges", "attempts", "members", "totals", "games")
    for days, left in [(29, [2, 2, 2, 2, 6, 3]), (1, [1, 1, 1, 1, 3, 2])]:
        clock.now += days * DAY
        await services.membership.reconcile([SERVER + 1])
        await sweep_for(services, days)
        assert await rows(database, *tables) == left


@pytest.mark.sqlite
async def test_an_erasure_during_a_backup_is_finished_after_it(services, tmp_path):
    await Entrant(services, ADA, "Ada Lovelace").enter()
    with closing(sqlite3.connect(tmp_path / "elevens.db", isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT * FROM members;")
        await services.privacy.forget(ADA)
    await services.privacy.scrub()
    assert b"Lovelace" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
