import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from PIL import Image

from bot.storage.engines.file import back_up
from tests.wire.process import Forked, environment


@pytest.fixture
def installed(tmp_path):
    """The installed command, in an empty folder and with only the given settings."""

    def run(*arguments, **settings):
        command = [Path(sys.executable).with_name("elevens"), *arguments]
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=environment(**settings),
            capture_output=True,
            text=True,
            timeout=60,
        )

    return run


@pytest.fixture
def elevens(tmp_path):
    """The same, but in a forked process, which is spared half a second of imports."""

    async def run(*arguments, **settings):
        with TemporaryFile() as nothing, TemporaryFile() as output, TemporaryFile() as errors:
            streams = [file.fileno() for file in (nothing, output, errors)]
            status = await Forked(0, arguments, tmp_path, environment(**settings), streams).wait()
            output.seek(0), errors.seek(0)
            said = output.read().decode(), errors.read().decode()
        return subprocess.CompletedProcess(arguments, status, *said)

    return run


def assert_one_sentence(result, cause):
    assert result.returncode != 0
    assert cause in result.stderr and len(result.stderr.splitlines()) == 1, result.stderr


def test_render_writes_a_picture(installed, tmp_path):
    result = installed("render", "--variant", "suit-elevens", "--deal", "1", "board.png")
    assert "Row 1: jack of diamonds" in result.stdout
    with Image.open(tmp_path / "board.png") as image:
        assert image.format == "PNG"


async def test_render_into_a_missing_folder(elevens):
    assert_one_sentence(await elevens("render", "nowhere/board.png"), "nowhere")


async def test_a_missing_token(elevens):
    assert_one_sentence(await elevens("run"), "DISCORD_TOKEN")


@pytest.mark.parametrize("path", ["file/elevens.db", "."])
async def test_a_database_that_cannot_be_written(elevens, tmp_path, path):
    (tmp_path / "file").touch()
    result = await elevens("run", DISCORD_TOKEN="a.b.c", ELEVENS_DATABASE=path)
    assert_one_sentence(result, "cannot be written")


def test_check_needs_no_token_and_creates_nothing(installed, tmp_path):
    result = installed("check")
    assert result.returncode == 0 and result.stdout.count(": ok.") == 3
    assert not list(tmp_path.iterdir())


async def test_a_backup_checks_out_and_overwrites_nothing(elevens, database):
    assert (await elevens("backup", "copy.db")).returncode == 0
    assert "is sound" in (await elevens("check", ELEVENS_DATABASE="copy.db")).stdout
    assert_one_sentence(await elevens("backup", "elevens.db"), "exists")


async def test_check_finds_damage(elevens, database, tmp_path):
    await elevens("backup", "copy.db")
    with (tmp_path / "copy.db").open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    assert_one_sentence(await elevens("check", ELEVENS_DATABASE="copy.db"), "copy.db")


def test_odds_are_printed_for_the_variant_asked(installed):
    *_, row = installed("odds", "--variant", "simple-pairs", "--deals", "50").stdout.splitlines()
    key, perfect, random, *_ = row.split()
    assert key == "simple-pairs" and perfect == random  # No choice matters in it.


async def test_check_names_an_empty_file_and_a_near_miss(elevens, tmp_path):
    (tmp_path / "a.db").touch()
    assert_one_sentence(await elevens("check", ELEVENS_DATABASE="a.db"), "is empty")
    assert_one_sentence(await elevens("check", ELEVENS_DATABSE="a.db"), "ELEVENS_DATABSE")
    assert not (await elevens("check", ELEVENS_PORT="1", ELEVENS_SERVICE_HOST="a")).returncode


async def test_a_backup_that_fails_leaves_no_file(elevens, database, tmp_path, monkeypatch):
    before = set(tmp_path.iterdir())
    assert_one_sentence(await elevens("backup", "-"), "name of a file")
    monkeypatch.setattr("os.fsync", None)
    with pytest.raises(TypeError):
        await back_up(tmp_path / "elevens.db", tmp_path / "copy.db")
    assert set(tmp_path.iterdir()) == before


def test_the_version(installed):
    assert installed("--version").stdout == f"elevens {version('elevens')}\n"


@pytest.mark.parametrize("command", ["backup", "restore", "render"])
async def test_a_url_behind_a_variable_is_no_file(elevens, command):
    result = await elevens(
        command, "$DATABASE_URL", DATABASE_URL="postgresql://bot:secret@host/games"
    )
    assert_one_sentence(result, "must be a path")
    assert "secret" not in result.stderr


def test_the_commands_that_run_beside_the_bot_load_no_ui():
    check = "import sys, bot.console; sys.exit({'discord', 'PIL'} & {*sys.modules} or 0)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_check_names_a_folder_that_backups_cannot_be_written_to(elevens, tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(await elevens("check", ELEVENS_BACKUPS="file/backups"), "file/backups")


def test_output_survives_any_code_page(installed, tmp_path):
    result = installed("check", ELEVENS_DATABASE="♠.db", PYTHONIOENCODING="ascii")
    assert result.returncode == 0 and "?.db" in result.stdout
