import time
from datetime import timedelta

import discord
import pytest

from bot.ui.background import Repeating
from tests.dailies import DAY
from tests.wire.process import until


@pytest.mark.parametrize("jump", [-3600, 3 * DAY])
async def test_a_loop_keeps_its_pace_when_the_clock_jumps(monkeypatch, jump):
    ticks, real = [], discord.utils.utcnow

    async def tick():
        ticks.append(time.monotonic())
        monkeypatch.setattr("discord.utils.utcnow", lambda: real() + timedelta(seconds=jump))
        monkeypatch.setattr(discord.utils, "compute_timedelta", seconds_until)

    def seconds_until(moment):
        return max(0, (moment - discord.utils.utcnow()).total_seconds())

    loop = Repeating(0.05, "A test", tick)
    loop.begin()
    await until(lambda: len(ticks) >= 3)
    loop.end()
    assert ticks[2] - ticks[0] > 0.09


async def test_the_hourly_line_counts_and_starts_again(room, ada, caplog):
    caplog.set_level("INFO")
    await ada.command("elevens start")
    for _ in range(2):
        room.env.bot._desk.meter.report()
    assert "1 presses and commands, 0 posts, 0 failures; slowest answers 0." in caplog.messages[0]
    assert "0 presses" in caplog.messages[1]
