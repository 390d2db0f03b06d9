import pytest

from tests.released.files import location_of


@pytest.fixture
def version_18(file_of):
    """A server and the world have each closed one Five, and have another open.

    Player 1 has finished all four, and is replaying the second puzzle of the server's first.
    Player 3 is halfway through both open ones, and is trying a missed ladder puzzle again.
    Player 4 was removed for always, and player 6 erased their data after opening today's Five.
    """
    return file_of("v3", 18)


@pytest.fixture
async def location(cluster, version_18, clock):
    clock.set("2027-01-05T12:05Z")
    return await location_of(version_18, 18, cluster)
