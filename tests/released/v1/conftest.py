import pytest

from bot.storage.engines.file import open_database
from tests.released.files import upgraded_copy


@pytest.fixture
def version_5(file_of):
    """Ada, Bo and Cy have played three dailies, some free games and two parties."""
    return file_of("v1", 5)


@pytest.fixture
async def database(version_5, clock):
    clock.set("2027-01-04T12:08Z")
    async with open_database(await upgraded_copy(version_5)) as opened:
        yield opened
