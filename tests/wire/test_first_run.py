"""`elevens setup` in a real terminal, and what tells a host that it is needed."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.wire.process import TOKEN, Forked, WarmProcess, environment, until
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

    async def run(*answers, meanwhile=lambda: None):
        (ours, theirs), shown = os.openpty(), bytearray()
        loop = asyncio.get_running_loop()

        def read():
            with suppress(OSError):
                shown.extend(os.read(ours, 4096))

        loop.add_reader(ours, read)
        process = Forked(discord.port, ["setup"], tmp_path, environment(), [theirs] * 3)
        for question, answer in zip([b"Paste the token", b"Make them?"], answers, strict=False):
            await until(lambda question=question: question in shown)
            meanwhile()
            os.write(ours, answer.encode())
        status = await process.wait()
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
        (None, ["two words\n"], "paste it again"),
        (None, [CTRL_D], "Setup was stopped"),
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


@pytest.mark.parametrize(
    ("answer", "words"), [("y\n", "refused the request: Bad icon"), (CTRL_C, "Setup was stopped")]
)
async def test_a_token_that_was_accepted_is_saved_whatever_follows(
    discord, converse, tmp_path, answer, words
):
    discord.faults.append(Fault("PATCH applications/@me", 400, 50035, body={"message": "Bad icon"}))
    status, said = await converse(f"{TOKEN}\n", answer)
    assert status and words in said.splitlines()[-1] and TOKEN in (tmp_path / ".env").read_text()


async def test_a_token_that_was_reset_is_replaced_on_a_plain_line(discord, converse, tmp_path):
    (saved := tmp_path / ".env").write_text("\ufeffexport DISCORD_TOKEN=old\n")
    owner = 1234 if os.geteuid() == 0 else os.geteuid()
    os.chown(saved, owner, -1)
    discord.faults.append(Fault("GET users/@me", 401))

    def add_a_line():
        saved.write_text(f"{saved.read_text()}# Mine\n")

    assert (await converse(f"{TOKEN}\n", "\n", meanwhile=add_a_line))[0] == 0
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\n# Mine\n# Mine\n"
    assert saved.stat().st_uid == owner


async def test_a_good_token_on_a_line_that_systemd_would_print_is_put_right(discord, tmp_path):
    (saved := tmp_path / ".env").write_text(f"export DISCORD_TOKEN={TOKEN}\n")
    await WarmProcess(discord, tmp_path, DISCORD_TOKEN="").console("setup", "--yes")
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"bot_public": False}, "private"),
        ({"custom_install_url": "https://example.org"}, "a custom URL"),
        ({"integration_types_config": {"0": {}, "1": {}}}, "Install Link is None"),
    ],
)
async def test_without_an_add_app_button_the_install_settings_are_left_alone(
    discord, tmp_path, settings, why
):
    discord.application |= settings
    before = discord.application["integration_types_config"]
    async with WarmProcess(discord, tmp_path) as bot:
        status, said = await bot.console("setup", "--yes")
    assert status == 0 and why in said and "oauth2/authorize" in said and "Add App" not in bot.log
    assert discord.application["integration_types_config"] == before and discord.user["avatar"]


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ("interactions_endpoint_url", "Interactions Endpoint URL"),
        ("bot_require_code_grant", "Requires OAuth2 Code Grant"),
    ],
)
async def test_a_setting_that_keeps_the_bot_from_working_is_named(discord, tmp_path, setting, name):
    discord.application[setting] = "on"
    discord.faults.append(Fault("POST channels/*", 403))
    for command in (("setup", "--yes"), ("probe", "5")):
        status, said = await WarmProcess(discord, tmp_path).console(*command)
        assert status == 1 and name in said and "is ready" not in said


@pytest.mark.parametrize("link", ["gone/.env", ".env"])
async def test_a_file_that_cannot_be_written_changes_no_application(
    discord, converse, tmp_path, link
):
    (tmp_path / ".env").symlink_to(link)
    status, said = await converse(f"{TOKEN}\n")
    assert status == 1 and ".env cannot be written" in said.splitlines()[-1]
    assert discord.application["integration_types_config"] == NEW


async def test_a_script_needs_yes_and_what_the_host_chose_stays(discord, tmp_path):
    bot, manage_roles = WarmProcess(discord, tmp_path), 1 << 28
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
    async with WarmProcess(discord, tmp_path) as bot:
        assert bot.log.count("elevens setup") == 1
    discord.faults.append(Fault("POST channels/*", 403))
    assert "application's settings: Turn on Guild Install" in (await bot.console("probe", "5"))[1]
