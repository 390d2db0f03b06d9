import asyncio
from types import SimpleNamespace

from bot.ui.background import Repeating


async def test_a_loop_goes_on_after_an_error_until_it_is_ended(caplog):
    waits = []

    async def fail():
        raise ValueError

    async def sleep(seconds):
        waits.append(round(seconds / 60))
        if len(waits) == 2:
            loop.end()

    loop = Repeating(3600, "A test", fail)
    for _ in range(2):
        loop.begin(sleep)
        await asyncio.sleep(0)
    assert (waits, caplog.messages) == ([60, 60], ["A test failed."] * 2)
    caplog.clear()


async def test_the_hourly_line_counts_and_starts_again(room, ada, caplog):
    caplog.set_level("INFO")
    await ada.command("elevens start")
    for _ in range(2):
        room.env.bot._desk.meter.report()
    assert "1 presses and commands, 0 posts, 0 failures; slowest answers 0." in caplog.messages[0]
    assert "0 presses" in caplog.messages[1]


async def test_the_bots_own_disconnection_starts_no_write_that_could_outlive_it(
    room, services, monkeypatch
):
    bot, beats = room.env.bot, []

    async def beat(*, connected):
        beats.append(connected)

    shard = SimpleNamespace(disconnect=lambda: bot.on_shard_disconnect(0))
    monkeypatch.setattr(type(bot), "shards", {0: shard})
    monkeypatch.setattr(services.presence, "beat", beat)
    await shard.disconnect()  # Discord drops the connection.
    await bot.close()
    assert beats == [False]
