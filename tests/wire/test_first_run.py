"""`elevens setup` in a real terminal, and what tells a host that it is needed."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.wire.process import TOKEN, BotProcess, until
from tests.wire.standin import PERMISSIONS, Fault, install

pytestmark = [pytest.mark.sqlite, pytest.mark.skipif(sys.platform != "linux", reason="needs a pty")]

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NEW = {"0": install(["applications.commands"])}
OWN_LINES = b"\xef\xbb\xbf# Mine\r\nDISCORD_TOKEN=\r\nELEVENS_LOG_LEVEL=debug"
CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture(autouse=True)
def new_application(discord):
    discord.application["integration_types_config"] = NEW


@pytest.fixture
def converse(discord, tmp_path):
    """Run `setup` with no token, and type an answer at each of its two questions."""

    async def run(*answers):
        (ours, theirs), shown = os.openpty(), bytearray()
        name, loop = os.ttyname(theirs), asyncio.get_running_loop()

        def read():
            with suppress(OSError):
                shown.extend(os.read(ours, 4096))

        loop.add_reader(ours, read)
        process = await BotProcess(discord, tmp_path, DISCORD_TOKEN="").elevens(
            "setup",
            **dict.fromkeys(["stdin", "stdout", "stderr"], theirs),
            start_new_session=True,
            preexec_fn=lambda: os.close(os.open(name, os.O_RDWR)),  # So that Ctrl-C reaches it.
        )
        for question, answer in zip([b"Paste the token", b"Make them?"], answers, strict=False):
            await until(lambda question=question: question in shown)
            os.write(ours, answer.encode())
        status = await asyncio.wait_for(process.wait(), 60)
        await asyncio.sleep(0.1)
        loop.remove_reader(ours)
        os.close(ours), os.close(theirs)
        said = shown.decode()
        assert TOKEN not in said and "Traceback" not in said, said
        return status, said

    return run


async def test_a_pasted_token_and_a_yes_make_everything_ready(discord, converse, tmp_path):
    status, said = await converse(f' "Bot {TOKEN}"\n', "\n")
    assert status == 0 and said.count("oauth2/authorize") == 2 and "make run" in said
    saved = tmp_path / ".env"
    assert saved.read_text() == EXAMPLE.read_text().replace("TOKEN=\n", f"TOKEN={TOKEN}\n")
    assert saved.stat().st_mode & 0o777 == 0o600 and [*tmp_path.iterdir()] == [saved]
    assert discord.application["integration_types_config"] == {
        "0": install(["applications.commands", "bot"], PERMISSIONS),
        "1": install(["applications.commands"]),
    }
    assert discord.application["icon"].startswith("data:image/png")
    assert 0 < len(discord.application["description"]) <= 400


async def test_a_no_saves_the_token_among_the_files_other_lines(discord, converse, tmp_path):
    (saved := tmp_path / ".env").write_bytes(OWN_LINES)
    assert (await converse(f"{TOKEN}\n", "n\n"))[0] == 1
    assert saved.read_bytes() == OWN_LINES.replace(b"TOKEN=", f"TOKEN={TOKEN}".encode())
    assert discord.application["integration_types_config"] == NEW


@pytest.mark.parametrize(
    ("fault", "answers", "words"),
    [
        (Fault("GET users/@me", 401), [f"{TOKEN}\n"], "Discord rejected DISCORD_TOKEN"),
        (Fault("GET users/@me", drops=True, times=9), [f"{TOKEN}\n"], "out of reach"),
        (Fault("PATCH applications/@me", 403), [f"{TOKEN}\n", "y\n"], "Discord refused"),
        (None, ["two words\n"], "paste it again"),
        (None, [CTRL_D], "Setup was stopped"),
        (None, [f"{TOKEN}\n", CTRL_C], "Setup was stopped"),
    ],
)
async def test_a_failure_is_one_sentence_and_leaves_the_file(
    discord, converse, tmp_path, fault, answers, words
):
    (saved := tmp_path / ".env").write_bytes(OWN_LINES)
    discord.faults += filter(None, [fault])
    status, said = await converse(*answers)
    assert status and words in said.splitlines()[-1]
    assert saved.read_bytes() == OWN_LINES and [*tmp_path.iterdir()] == [saved]


async def test_a_file_that_cannot_be_written_changes_no_application(discord, converse, tmp_path):
    (tmp_path / ".env").symlink_to("gone/.env")
    status, said = await converse(f"{TOKEN}\n")
    assert status == 1 and ".env cannot be written" in said.splitlines()[-1]
    assert discord.application["integration_types_config"] == NEW


async def test_a_script_needs_yes_and_what_the_host_chose_stays(discord, tmp_path):
    bot, manage_roles = BotProcess(discord, tmp_path), 1 << 28
    own = {"icon": "0123abcd", "description": "Our club's bot"}
    discord.application |= own | {"integration_types_config": {"0": install(["bot"], manage_roles)}}
    status, said = await bot.console("setup")
    assert status == 1 and "--yes" in said and "icon" not in said
    assert (await bot.console("setup", "--yes"))[0] == 0
    server = install(["applications.commands", "bot"], int(PERMISSIONS) | manage_roles)
    assert discord.application["integration_types_config"]["0"] == server
    assert own.items() <= discord.application.items() and not [*tmp_path.iterdir()]
    assert await bot.console("setup", "--if-needed") == (0, "")


async def test_run_warns_once_and_the_probe_fails_if_the_bot_would_be_left_out(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        assert bot.log.count("elevens setup") == 1
    discord.faults.append(Fault("POST channels/*", 403))
    assert "install settings: Turn on Guild Install" in (await bot.console("probe", "5"))[1]
