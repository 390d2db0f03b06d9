import asyncio
import sqlite3
from dataclasses import replace

import asyncpg
import pytest

from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import ELEVENS
from bot.services.services import Services
from bot.storage import games, upcoming
from bot.storage.engines.copying import TABLES
from bot.storage.engines.file import SqliteFile
from bot.storage.games import Source
from bot.storage.servers import Server
from bot.storage.transactions import StorageError
from tests.released.conftest import file_of  # noqa: F401
from tests.released.v1.conftest import version_5  # noqa: F401

GAME = Game.replay(ELEVENS, shuffled(1))


def add(tx, user_id):
    return games.add(tx, user_id, GAME, 1, Source.CHOSEN, 0, private=False)


async def test_a_constraint_holds_each_user_to_one_free_game(database):
    with pytest.raises((sqlite3.IntegrityError, asyncpg.UniqueViolationError)):
        async with database.transaction() as tx:
            await add(tx, 7)
            await add(tx, 7)


async def test_a_replaced_game_is_kept_as_a_loss(database):
    async with database.transaction() as tx:
        old = await add(tx, 7)
        await games.retire(tx, old.id, now=5)
        await add(tx, 7)
        kept = await games.by_id(tx, old.id)
    assert (kept.free, kept.outcome, kept.ended_at) == (False, "resigned", 5)


async def test_one_tasks_commit_does_not_save_anothers_failed_work(database):
    async def work(user_id, fails):
        async with database.transaction() as tx:
            await add(tx, user_id)
            await asyncio.sleep(0.01)
            assert not fails

    await asyncio.gather(work(1, True), work(2, False), return_exceptions=True)
    async with database.transaction() as tx:
        assert [row[0] for row in await tx.rows("SELECT user_id FROM games")] == [2]


async def test_a_failure_after_a_save_takes_the_save_back(database):
    async with database.transaction() as tx:
        saved = await add(tx, 7)
    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as tx:
            await games.save(tx, replace(saved, assists=1))
            raise ZeroDivisionError
    async with database.transaction() as tx:
        assert await games.by_id(tx, saved.id) == saved


async def test_transactions_with_one_key_take_turns_and_end_in_order(database):
    ended = []

    async def count(number):
        async with database.transaction(7) as tx:
            saved = await games.free_game(tx, 7) or await add(tx, 7)
            await games.save(tx, replace(saved, assists=saved.assists + 1))
        ended.append(number)

    await asyncio.gather(*map(count, range(30)))
    async with database.transaction() as tx:
        assert (await games.free_game(tx, 7)).assists == 30 and ended == [*range(30)]


async def contents(storage):
    async with storage.open() as database, database.transaction() as tx:
        rows = {table: await tx.rows(f"SELECT * FROM {table}") for table in TABLES}
    return {table: {tuple(dict(row).items()) for row in rows[table]} for table in TABLES}


async def test_a_released_database_is_restored_and_backed_up_whole(storage, version_5, tmp_path):  # noqa: F811
    async with storage.open() as database, database.transaction() as tx:
        await add(tx, 7)
        with pytest.raises(StorageError, match="running"):
            await storage.restore(version_5, "a")
    assert "before_a" in await storage.restore(version_5, "a")
    restored = await contents(storage)
    await storage.back_up(tmp_path / "again.db")
    assert len(restored["games"]) == 12 and restored == await contents(SqliteFile(version_5))
    assert restored == await contents(SqliteFile(tmp_path / "again.db"))


async def test_batches_hold_the_transactions_own_writes(database):
    async with database.transaction() as tx:
        await tx.insert("languages", user_id=1, language="de")
        batches = [batch async for batch in tx.batches("SELECT language FROM languages")]
    assert [[tuple(row) for row in batch] for batch in batches] == [[("de",)]]


async def test_a_restore_drops_the_cards_that_were_found_ahead(storage, clock, tmp_path):
    async with storage.open() as database:
        calendar = Services(database, clock).calendar
        await calendar.set_up(Server(100, variant=ELEVENS))
        await calendar.find_ahead()
    await storage.back_up(copy := tmp_path / "copy.db")
    for lacking in ([], [100]):
        async with storage.open() as database, database.transaction() as tx:
            assert await upcoming.lacking(tx, clock.now) == lacking
        await storage.restore(copy, f"stamp_{len(lacking)}")
