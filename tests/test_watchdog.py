import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot import watchdog
from bot.services.searches import DEALS, Searches


@pytest.fixture
async def watch(services, monkeypatch):
    monkeypatch.setattr(watchdog, "_ROUND_SECONDS", 0.01)
    monkeypatch.setattr(watchdog, "_PATIENCE_SECONDS", 0.1)
    await services.presence.beat(connected=True)

    async def until_it_gives_up(searches=None):
        with pytest.raises(watchdog.NeedsRestart) as raised:
            await asyncio.wait_for(watchdog.watch(searches or Searches(), services.presence), 30)
        return str(raised.value)

    return until_it_gives_up


async def test_missing_data_fails_health_and_then_stops_the_bot(watch, services, monkeypatch):
    monkeypatch.setitem(watchdog._READ_ON_DEMAND, "tzdata", "zoneinfo/Atlantis")
    assert "Atlantis is missing" in await watch()
    assert "Atlantis is missing" in await services.presence.ailment()


async def test_so_do_workers_that_hang(watch, monkeypatch):
    monkeypatch.setattr("bot.services.searches._STALLED_SECONDS", 0.05)
    with ThreadPoolExecutor(DEALS.workers) as pool:
        pool.submit((released := threading.Event()).wait)
        try:
            assert "stopped answering" in await watch(Searches(lambda _: pool))
        finally:
            released.set()


async def test_an_upgrade_stops_the_bot_once_it_is_over(watch, tmp_path, monkeypatch):
    (tmp_path / "bot").mkdir()
    monkeypatch.setattr(watchdog, "__file__", str(tmp_path / "bot" / "watchdog.py"))
    asyncio.get_running_loop().call_later(0.05, (tmp_path / "bot" / "new.py").touch)
    assert "upgraded" in await watch()
