import pytest

from tests.released.files import location_of


@pytest.fixture
def version_23(file_of):
    """A server has closed seven Fives, and it and the world each have one open.

    Player 1 played all seven, and so holds a spare day. Player 2 has finished today's, and has set
    a missed ladder puzzle as a challenge, which player 1 solved. Those two are at a party.
    Player 3 is halfway through both Fives, has opened the challenge, and missed a ladder puzzle.
    """
    return file_of("v4", 23)


@pytest.fixture
async def location(cluster, version_23, clock):
    clock.set("2027-01-11T12:05Z")
    return await location_of(version_23, 23, cluster)
