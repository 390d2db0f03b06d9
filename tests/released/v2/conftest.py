import pytest

from tests.released.files import location_of


@pytest.fixture
def version_11(file_of):
    """Ada, Bo and Cy have played a week, two challenges, a puzzle, bowling and two parties."""
    return file_of("v2", 11)


@pytest.fixture
async def location(cluster, version_11, clock):
    clock.set("2027-01-11T12:05Z")
    return await location_of(version_11, 11, cluster)
