import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from bot.storage.engines.copying import TABLES
from bot.storage.engines.file import migrations, open_database
from bot.storage.engines.postgres_server import _POOL_LIMITS, PostgresServer, _scripts
from bot.storage.shards import Shards
from bot.storage.transactions import StorageError
from tests.postgres import PASSWORD
from tests.storage.schemas import postgres_schema, sqlite_schema

pytestmark = pytest.mark.postgres


async def test_its_schema_is_that_of_the_file(storage, database, tmp_path):
    async with open_database(tmp_path / "a.db") as file, file.transaction() as tx:
        wanted = await sqlite_schema(tx)
    async with database.transaction() as tx:
        found = await postgres_schema(tx)
    assert found.keys() == wanted.keys() == {*TABLES, "processes"}
    for table in wanted:
        assert found[table] == wanted[table], table
    assert await storage.check() == len(migrations())


@pytest.mark.parametrize("other", [Shards((0, 1), 2), Shards((3,), 4), Shards((0,), 1)])
async def test_shards_that_overlap_or_are_counted_otherwise_are_refused(storage, other):
    async with storage.open(Shards((0,), 2)), storage.open(Shards((1,), 2)):
        with pytest.raises(StorageError, match="Another Elevens process"):
            async with storage.open(other):
                pass


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (PASSWORD, "secret-wrong", "password"),
        ("/elevens_", "/none_", "no database"),
        (PASSWORD, "secret-/a#b", "%2F"),
        (PASSWORD, "secret-@a", "%40"),
        (PASSWORD, "1/secret-", "%2F"),
        ("/elevens_", "/postgres?sslmode=require&application_name=a@", "offers no TLS"),
        ("/elevens_", "/postgres?sslmode=verify-full&application_name=", "needs sslrootcert"),
        ("/elevens_", "/postgres?sslmode=verify-ca&sslrootcert=", "TLS file"),
        ("/elevens_", "/postgres?sslmode=", "no such sslmode"),
        ("127.0.0.1:", "127.0.0.1:9", "no valid URL"),
        ("/elevens_", "/postgres?channel_binding=", "unknown option"),
    ],
)
async def test_a_wrong_url_is_one_sentence_without_the_password(location, right, wrong, cause):
    with pytest.raises(StorageError, match=cause) as refused:
        await PostgresServer(location.replace(right, wrong)).check()
    assert "secret" not in str(refused.value)


async def test_a_process_whose_shards_were_taken_meanwhile_is_told(storage, database, location):
    rival = await asyncpg.connect(location)
    await rival.execute(
        """SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory';
           SELECT pg_advisory_lock(1, 0)"""
    )
    with pytest.raises(StorageError, match="Another Elevens process"):
        await asyncio.wait_for(database.hold_claim(), 20)
    await rival.close()


async def test_a_locked_table_is_an_outage(database, location, monkeypatch):
    monkeypatch.setitem(_POOL_LIMITS, "lock_timeout", "100ms")
    other = await asyncpg.connect(location)
    await other.execute("BEGIN; LOCK TABLE games")
    with pytest.raises(StorageError, match="LockNotAvailable"):
        async with database.transaction() as tx:
            await tx.rows("SELECT * FROM games")
    await other.close()


async def test_a_backup_is_one_file_that_needs_no_log(storage, database, tmp_path):
    await storage.back_up(copy := tmp_path / "copy.db")
    with closing(sqlite3.connect(copy)) as file:
        assert file.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert [*tmp_path.iterdir()] == [copy]


async def test_the_file_of_a_running_bot_is_not_moved_here(storage, tmp_path):
    async with open_database(live := tmp_path / "live.db"):
        with pytest.raises(StorageError, match="running"):
            await storage.restore(live, "now")


async def test_a_servers_own_statement_timeout_does_not_cut_a_migration_short(
    storage, location, monkeypatch
):
    other = await asyncpg.connect(location)
    name = await other.fetchval("SELECT current_database()")
    await other.execute(f"ALTER DATABASE {name} SET statement_timeout = '1s'")
    await other.close()
    slow = _scripts() | {99: "SELECT pg_sleep(1.2);"}
    monkeypatch.setattr("bot.storage.engines.postgres_server._scripts", lambda: slow)
    async with storage.open():
        assert await storage.check() == 99
