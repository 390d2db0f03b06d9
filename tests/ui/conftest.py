import asyncio
import pickle
import pkgutil
from functools import lru_cache
from types import SimpleNamespace

import pytest
import simcord

from bot.ui.client import ElevensBot
from tests.ui.room import Room, idling_in

# Pure and slow, and many tests ask them the same thing.
_REMEMBERED = {
    name: lru_cache(256)(pkgutil.resolve_name(name))
    for name in (
        "bot.services.dealing.grade_of",
        "bot.services.play.is_a_mistake",
        "bot.services.play.solve",
        "bot.services.play.verdict",
        "bot.services.reviews.review",
        "bot.ui.board.cards.draw_board",
    )
}


def _copied(payload):
    return pickle.loads(pickle.dumps(payload))


@pytest.fixture
async def room(services, monkeypatch):
    # simcord polls for the end of each action every 50 ms, which would be most of the run time.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.003)
    # It also copies every payload, and pickle does that five times as fast as deepcopy.
    for module in ("simcord.gateway", "simcord.http.router"):
        monkeypatch.setattr(f"{module}.copy", SimpleNamespace(deepcopy=_copied))
    for module in ("simcord.components", "simcord.results"):
        monkeypatch.setattr(f"{module}.deepcopy", _copied)
    for name, remembering in _REMEMBERED.items():
        monkeypatch.setattr(name, remembering)
    for stock in (services.dealing.stock, services.ladder.stock):  # Most tests need no puzzle.
        monkeypatch.setattr(stock, "fill", lambda: asyncio.sleep(0))
    # Translating the commands would be a third of this set-up. The wire tests do it.
    monkeypatch.setattr("bot.ui.client.sync_commands", lambda tree: tree.sync())
    # Its limit is in real seconds, and must catch only a hang, never a slow machine.
    env = simcord.Env(bot := ElevensBot(services, shard_count=1), settle_timeout=60)
    idling_in(env, bot)
    await env.start()
    yield Room(env, services)
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
def ada(room):
    return room.seat("Ada")


@pytest.fixture
def bo(room):
    return room.seat("Bo")
