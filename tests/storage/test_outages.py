"""A PostgreSQL that hangs, is cut off or stands behind a pooler, and a process that freezes."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import suppress

import asyncpg
import pytest

from bot.storage.engines import postgres, postgres_server, postgres_sessions
from bot.storage.engines.postgres_server import PostgresServer
from bot.storage.shards import ALL_SHARDS
from bot.storage.transactions import StorageError
from tests.postgres import PASSWORD, PGBOUNCER, Relay, behind_pgbouncer

pytestmark = pytest.mark.postgres
with_pgbouncer = pytest.mark.skipif(not PGBOUNCER, reason="needs PgBouncer")


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(postgres, "_WAIT_SECONDS", 0.7)
    monkeypatch.setattr(postgres_sessions, "CONNECT_SECONDS", 0.7)
    monkeypatch.setattr(postgres_server, "_HOLD_SECONDS", 0.1)


async def ask(database, sql="SELECT 1", key=7, **how):
    async with database.transaction(key, **how) as tx:
        return await tx.rows(sql)


async def test_every_wait_on_a_paused_server_ends(
    short_waits, storage, database, cluster, tmp_path
):
    await ask(database)
    with cluster.paused():
        waits = [*(ask(database) for _ in range(30)), storage.check()]
        waits += [storage.is_running(ALL_SHARDS), storage.back_up(tmp_path / "copy.db")]
        ends = await asyncio.wait_for(asyncio.gather(*waits, return_exceptions=True), 15)
    assert {*map(type, ends)} == {StorageError}
    assert await ask(database)


async def test_a_long_queue_for_a_server_that_answers_is_no_outage(short_waits, database):
    assert all(await asyncio.gather(*(ask(database, "SELECT pg_sleep(0.05)") for _ in range(30))))


async def test_a_queue_past_its_limit_is_refused(database, monkeypatch):
    monkeypatch.setattr(postgres, "_BACKLOG_SECONDS", 0.1)
    async with database.transaction(7):
        with pytest.raises(StorageError, match="too far behind"):
            await ask(database)
    assert await ask(database)


async def test_a_transaction_that_waits_for_a_connection_is_not_overtaken(storage, monkeypatch):
    monkeypatch.setattr(postgres_server, "_CONNECTIONS", 1)
    served = []

    async def arrive(number):
        async with database.transaction():
            served.append(number)

    async with storage.open() as database, asyncio.TaskGroup() as crowd:
        await ask(database)
        for number in range(200):  # Some arrive just as the connection is freed.
            crowd.create_task(arrive(number))
            await asyncio.sleep(0)
    assert served == sorted(served)


async def test_a_cancelling_in_the_middle_of_a_hang_stays_one(database, cluster):
    async def work():
        async with database.transaction(7) as tx:
            with cluster.paused():
                asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)
                await tx.rows("SELECT 1")

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(work())
    assert await ask(database)


async def test_a_patient_transaction_and_a_migration_may_be_slow(short_waits, storage, monkeypatch):
    scripts = postgres_server._scripts()
    scripts[max(scripts)] += "SELECT pg_sleep(1);"
    monkeypatch.setattr(postgres_server, "_scripts", scripts.copy)
    async with storage.open() as database:
        assert await ask(database, "SELECT pg_sleep(1)", patient=True)


async def test_a_process_that_freezes_loses_its_locks_and_its_shards(storage, monkeypatch):
    monkeypatch.setitem(postgres_sessions.LIMITS, "idle_in_transaction_session_timeout", "1s")
    monkeypatch.setitem(postgres_server._CLAIM_LIMITS, "idle_session_timeout", "500ms")
    async with storage.open() as frozen:
        with pytest.raises(StorageError, match="out of reach"):
            async with frozen.transaction(7) as tx:
                await tx.run("INSERT INTO party_records VALUES (1, 1, 1)")
                async with storage.visit() as other:
                    assert not await ask(other, "SELECT * FROM party_records")
        assert not await storage.is_running(ALL_SHARDS)


async def test_a_claim_that_goes_silent_is_made_again(short_waits, storage, location):
    holders = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 1"
    async with (
        Relay(location) as relay,
        PostgresServer(relay.url).open() as database,
        storage.visit() as watcher,
        asyncio.timeout(20),
    ):
        holding, silent = asyncio.create_task(database.hold_claim()), await ask(watcher, holders)
        relay.cut()
        while await ask(watcher, holders) in ([], silent):
            assert not holding.done()
            await asyncio.sleep(0.05)
        holding.cancel()


@with_pgbouncer
@pytest.mark.parametrize("round_robin", [False, True])
async def test_a_pooler_in_transaction_mode_is_refused_with_no_lock_left(
    storage, location, round_robin
):
    async with behind_pgbouncer(location, "transaction", round_robin) as url:
        for _ in range(2):  # The second time, the pooler has several connections to the server.
            for use in (PostgresServer(url).check(), PostgresServer(url).open().__aenter__()):
                with pytest.raises(StorageError, match="session mode"):
                    await use
            async with asyncpg.create_pool(url, min_size=2) as crowd:
                await asyncio.gather(*(crowd.execute("SELECT pg_sleep(0.1)") for _ in range(2)))
        assert not await storage.is_running(ALL_SHARDS)


@with_pgbouncer
async def test_a_pooler_in_session_mode_serves(location, tmp_path):
    async with behind_pgbouncer(location, "session") as url:
        async with (storage := PostgresServer(url)).open() as database:
            assert await ask(database) and await storage.is_running(ALL_SHARDS)
            await storage.back_up(tmp_path / "copy.db")
        with pytest.raises(StorageError, match="password"):
            await PostgresServer(url.replace(PASSWORD, "wrong")).check()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_a_certificate_that_fails_the_check_is_named(tmp_path):
    for name in ("theirs", "trusted"):
        new = f"req -x509 -newkey ed25519 -nodes -subj /CN={name} -keyout {name}.key -out {name}"
        subprocess.run(["openssl", *new.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "theirs", tmp_path / "theirs.key")

    async def offer_tls(reader, writer):
        await reader.readexactly(8)
        writer.write(b"S")
        with suppress(OSError):
            await writer.start_tls(context)

    async with await asyncio.start_server(offer_tls, "127.0.0.1", 0) as server:
        url = f"postgresql://a:b@127.0.0.1:{server.sockets[0].getsockname()[1]}/c"
        with pytest.raises(StorageError, match="TLS certificate"):
            await PostgresServer(f"{url}?sslmode=verify-ca&sslrootcert={tmp_path}/trusted").check()
