"""Commands that were registered keep working."""

from pathlib import Path

import pytest

from tests.released.files import RELEASES
from tests.scripts.pin import commands


@pytest.mark.parametrize("release", RELEASES)
async def test_commands_keep_their_options_and_require_no_more(services, release):
    now = set(commands(services))
    released = set((Path(__file__).parent / release / "commands.txt").read_text().splitlines())
    assert all(line in now or line.replace("=True", "=False") in now for line in released)
    required = [line.split() for line in now - released if line.endswith("required=True")]
    assert not [words for words in required if " ".join(words[:2]) in released]
