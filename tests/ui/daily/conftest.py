import pytest


@pytest.fixture
def admin(room):
    return room.seat("Admin", admin=True)


@pytest.fixture
def set_up(room, admin):
    async def run(**options):
        options = {"channel": room.channel, "time": "9am", "timezone": "europe/berlin"} | options
        return await admin.command("daily-admin setup", **options)

    return run


@pytest.fixture
def wait(room, clock):
    """Let some time pass, and then one tick of the scheduler."""

    async def run(seconds=0):
        clock.now += seconds
        room.env.bot.scheduler.timer = clock
        await room.env.advance_time(2)

    return run
