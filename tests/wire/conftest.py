import pytest

from tests.wire.player import Player
from tests.wire.process import TOKEN, WarmProcess
from tests.wire.standin import Discord


@pytest.fixture
async def discord():
    async with Discord() as standin:
        yield standin
    assert not standin.missed


@pytest.fixture
async def bot(discord, tmp_path, location):
    async with WarmProcess(
        discord, tmp_path, ELEVENS_LOG_LEVEL="debug", ELEVENS_DATABASE=location
    ) as process:
        yield process
    assert not [word for word in ("Traceback", TOKEN, "secret-") if word in process.log], (
        process.log
    )


@pytest.fixture
def ada(discord, bot):
    return Player(discord)


@pytest.fixture
async def board(ada):
    return await ada.command("elevens start", deal="15891")  # 7S 4C AS / KS 8D TS / 6H 5D 2S
