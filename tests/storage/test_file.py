import asyncio
import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.storage import games
from bot.storage.engines.copying import TABLES
from bot.storage.engines.file import SqliteFile, back_up, migrations, new_file, open_database
from bot.storage.transactions import StorageError
from tests.storage.test_database import add

pytestmark = pytest.mark.sqlite


async def test_the_file_and_its_folder_are_made_and_reopen(tmp_path):
    path = tmp_path / "new" / "elevens.db"
    async with open_database(path) as database, database.transaction() as tx:
        saved = await add(tx, 7)
    async with open_database(path) as database, database.transaction() as tx:
        assert await games.free_game(tx, 7) == saved
        assert (await tx.row("PRAGMA journal_mode"))[0] == "wal"


async def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    scripts = migrations()
    broken = [*scripts, "CREATE TABLE half (a); nonsense;"]
    monkeypatch.setattr("bot.storage.engines.file.migrations", lambda: broken)
    with pytest.raises(StorageError):
        async with open_database(tmp_path / "elevens.db"):
            pass
    with closing(sqlite3.connect(tmp_path / "elevens.db")) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (len(scripts),)
        assert not file.execute("SELECT * FROM sqlite_schema WHERE name = 'half'").fetchall()


@pytest.mark.parametrize(
    ("version", "cause"), [(99, "newer version"), (0, "other program"), (3, "other program")]
)
async def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, version, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"CREATE TABLE games (white); PRAGMA user_version = {version};")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def migrated(path, monkeypatch, script):
    """The rows of `child` after a script, which follows one that gives `parent` a child."""
    family = """CREATE TABLE games (id); CREATE TABLE parent (id INTEGER PRIMARY KEY);
                CREATE TABLE child (parent_id REFERENCES parent ON DELETE CASCADE);
                INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1);"""
    monkeypatch.setattr("bot.storage.engines.file.migrations", lambda: [family, script])
    async with open_database(path) as database, database.transaction() as tx:
        assert await tx.number("SELECT * FROM pragma_foreign_keys")
        return await tx.number("SELECT count(*) FROM child")


async def test_a_migration_can_rebuild_a_table_that_others_refer_to(tmp_path, monkeypatch):
    rebuild = """CREATE TABLE new (id INTEGER PRIMARY KEY, more TEXT);
                 INSERT INTO new (id) SELECT id FROM parent;
                 DROP TABLE parent; ALTER TABLE new RENAME TO parent;"""
    assert await migrated(tmp_path / "a.db", monkeypatch, rebuild) == 1


async def test_a_migration_that_orphans_a_row_is_taken_back(tmp_path, monkeypatch):
    with pytest.raises(StorageError, match="refer to nothing"):
        await migrated(tmp_path / "a.db", monkeypatch, "DELETE FROM parent;")
    assert await migrated(tmp_path / "a.db", monkeypatch, "") == 1


async def test_a_new_database_repeats_no_id_even_at_the_same_instant(tmp_path):
    ids = set()
    for name in "abc":
        async with open_database(tmp_path / name) as database, database.transaction() as tx:
            ids.add((await add(tx, 7)).id)
    assert len(ids) == 3


async def test_a_copy_leaves_no_table_out(database):
    async with database.transaction() as tx:
        rows = await tx.rows("SELECT name FROM sqlite_schema WHERE sql LIKE '%STRICT%'")
    assert {row[0] for row in rows} == {*TABLES, "processes"}


async def test_waiting_transactions_share_a_commit_and_none_ends_before_it(database, tmp_path):
    statements = []
    await database._connection.set_trace_callback(statements.append)

    async def work(user_id):
        async with database.transaction(user_id) as tx:
            await add(tx, user_id)
        with closing(sqlite3.connect(tmp_path / "elevens.db")) as other:
            assert other.execute("SELECT 1 FROM games WHERE user_id = ?", (user_id,)).fetchall()

    await asyncio.gather(*map(work, range(20)))
    assert statements.count("COMMIT") == 1


async def test_an_error_that_rolls_everything_back_fails_all_that_shared_it(database):
    async def work(sql):
        async with database.transaction() as tx:
            await tx.run(sql)

    insert = "INSERT OR ROLLBACK INTO party_records VALUES (1, 1, 1)"
    first, _ = await asyncio.gather(work(insert), work(insert), return_exceptions=True)
    assert isinstance(first, StorageError)
    await work(insert)


@contextmanager
def not_as_root():
    before = os.geteuid()
    os.setresuid(before or 65534, before or 65534, before)
    try:
        yield
    finally:
        os.setresuid(before, before, before)


@pytest.mark.parametrize(
    ("name", "mode"),
    [("elevens.db", 0o444), ("elevens.db", 0), ("elevens.db-wal", 0o444), ("elevens.db-shm", 0)],
)
async def test_a_file_that_is_forbidden_is_named_and_nothing_is_left(monkeypatch, name, mode):
    monkeypatch.setattr("bot.storage.engines.file.migrations", migrations().copy)
    with not_as_root(), TemporaryDirectory() as home:
        async with (storage := SqliteFile(Path(home, "elevens.db"))).open():
            pass
        (forbidden := Path(home, name)).touch()
        forbidden.chmod(mode)
        before = set(Path(home).iterdir())
        for refused in (storage.open().__aenter__, storage.check):
            with pytest.raises(StorageError, match=f"permissions of {forbidden} "):
                await refused()
        assert set(Path(home).iterdir()) == before
        forbidden.chmod(0o600)
        assert await storage.check()


async def test_a_backup_of_a_read_only_database_leaves_no_read_only_log(monkeypatch):
    monkeypatch.setattr("bot.storage.engines.file.migrations", migrations().copy)
    with not_as_root(), TemporaryDirectory() as home:
        async with (storage := SqliteFile(path := Path(home, "what? #1.db"))).open():
            path.chmod(0o400)
        await storage.back_up(Path(home, "copy.db"))
        path.chmod(0)
        with pytest.raises(StorageError, match="cannot be read: the permissions"):
            await storage.back_up(Path(home, "another.db"))
        path.chmod(0o600)
        assert await storage.check()


async def test_a_backup_must_be_readable_but_its_folder_need_not_be_writable(monkeypatch):
    monkeypatch.setattr("bot.storage.engines.file.migrations", migrations().copy)
    with not_as_root(), TemporaryDirectory() as shelf, TemporaryDirectory() as home:
        async with open_database(stopped := Path(shelf, "stopped.db")):
            storage = SqliteFile(Path(home, "elevens.db"))
        Path(shelf).chmod(0o500)
        stopped.chmod(0)
        with pytest.raises(PermissionError, match=r"stopped\.db"):
            await storage.restore(stopped, "now")
        stopped.chmod(0o400)
        await storage.restore(stopped, "now")
        assert await storage.check()


async def test_a_backup_clears_up_after_a_killed_one_and_after_nothing_else(database, tmp_path):
    killed, foreign = (tmp_path / f".old.db.{name}.partial" for name in ("a1b2c3_4", "whatever"))
    for file in (killed / "old.db", foreign / "notes"):
        file.parent.mkdir()
        file.touch()
    with new_file(tmp_path / "slow.db") as under_way:
        under_way.touch()
        await back_up(tmp_path / "elevens.db", tmp_path / "copy.db")
    assert [*tmp_path.glob(".*")] == [foreign]
