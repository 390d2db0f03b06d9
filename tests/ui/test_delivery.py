from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.ui.delivery import Undelivered, attempt


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 17),
        ({"Via": "1.1 google"}, 0),
        ({"X-RateLimit-Scope": "shared"}, 0),
        ({"Via": "1.1 google", "X-RateLimit-Scope": "global"}, 17),
    ],
)
def test_only_a_ban_or_a_global_limit_holds_every_request_back(headers, seconds):
    response = SimpleNamespace(status=429, reason="", headers=headers | {"Retry-After": "17"})
    assert Undelivered(discord.HTTPException(response, "")).ban_seconds == seconds


async def test_a_request_after_the_bot_has_stopped_is_merely_undelivered():
    await (session := aiohttp.ClientSession()).close()
    with pytest.raises(Undelivered):
        await attempt(lambda: session.get("http://127.0.0.1"), None)
