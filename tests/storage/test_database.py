import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import ELEVENS
from bot.storage import games
from bot.storage.database import StorageError
from bot.storage.file import migrations, open_database
from bot.storage.games import Source

GAME = Game.replay(ELEVENS, shuffled(1))


def add(tx, user_id):
    return games.add(tx, user_id, GAME, 1, Source.CHOSEN, 0, private=False)


async def test_the_file_and_its_folder_are_made_and_reopen(tmp_path):
    path = tmp_path / "new" / "elevens.db"
    async with open_database(path) as database, database.transaction() as tx:
        saved = await add(tx, 7)
    async with open_database(path) as database, database.transaction() as tx:
        assert await games.free_game(tx, 7) == saved
        assert (await tx.row("PRAGMA journal_mode"))[0] == "wal"


async def test_a_constraint_holds_each_user_to_one_free_game(database):
    with pytest.raises(sqlite3.IntegrityError):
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


async def test_a_failed_migration_changes_nothing(tmp_path, monkeypatch):
    scripts = migrations()
    broken = [*scripts, "CREATE TABLE half (a); nonsense;"]
    monkeypatch.setattr("bot.storage.file.migrations", lambda: broken)
    with pytest.raises(StorageError):
        async with open_database(tmp_path / "elevens.db"):
            pass
    with closing(sqlite3.connect(tmp_path / "elevens.db")) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (len(scripts),)
        assert not file.execute("SELECT * FROM sqlite_schema WHERE name = 'half'").fetchall()


@pytest.mark.parametrize(("version", "cause"), [(99, "newer version"), (0, "other program")])
async def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, version, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"CREATE TABLE things (a); PRAGMA user_version = {version};")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_a_failure_after_a_save_takes_the_save_back(database):
    async with database.transaction() as tx:
        saved = await add(tx, 7)
    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as tx:
            await games.save(tx, replace(saved, assists=1))
            raise ZeroDivisionError
    async with database.transaction() as tx:
        assert await games.by_id(tx, saved.id) == saved


async def migrated(path, monkeypatch, script):
    """The rows of `child` after a script, which follows one that gives `parent` a child."""
    family = """CREATE TABLE parent (id INTEGER PRIMARY KEY);
                CREATE TABLE child (parent_id REFERENCES parent ON DELETE CASCADE);
                INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1);"""
    monkeypatch.setattr("bot.storage.file.migrations", lambda: [family, script])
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
