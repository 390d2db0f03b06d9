import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import discord
import pytest

from bot.storage import servers
from bot.storage.engines.file import migrations
from tests.ui.conftest import room  # noqa: F401
from tests.ui.room import Shown


@cache
def _written_by(release, version):
    rows = (Path(__file__).parent / release / "rows.sql").read_text()
    schema = "".join(migrations()[:version])
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"{schema} {rows} PRAGMA user_version = {version};")
        return database.serialize()


@pytest.fixture
def file_of(tmp_path):
    def write(release, version):
        (path := tmp_path / "released.db").write_bytes(_written_by(release, version))
        return path

    return write


@pytest.fixture
def press_posted(room, database):  # noqa: F811
    """As the released database's third player. Returns the last thing that the bot shows."""

    async def press(posted):
        cy = room.seat("Cy", admin=True)
        async with database.transaction() as tx:
            await tx.run(
                """INSERT INTO members (server_id, user_id, name)
                   SELECT server_id, $1, name FROM members WHERE user_id = 3""",
                cy.id,
            )
            for table in ("games", "attempts", "lanes", "contestants", "climbs", "runs"):
                await tx.run(f"UPDATE {table} SET user_id = $1 WHERE user_id = 3", cy.id)
            if posted.startswith("share:"):  # A result is shared only in its own server.
                await servers.save(tx, servers.Server(room.server.id))
                await tx.run(
                    "UPDATE challenges SET server_id = $1 WHERE server_id = 100", room.server.id
                )
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=posted))
        view.stop()
        await room.env.bot.get_channel(room.channel.id).send("An old message", view=view)
        result = await cy.member.click(room.channel.history()[-1], custom_id=posted)
        return Shown([result.response, *result.followups][-1])

    return press
