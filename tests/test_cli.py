import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from PIL import Image

from bot.storage.engines.file import back_up
from tests.wire.process import environment


@pytest.fixture
def elevens(tmp_path):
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


def assert_one_sentence(result, cause):
    assert result.returncode != 0
    assert cause in result.stderr and len(result.stderr.splitlines()) == 1, result.stderr


def test_render_writes_a_picture(elevens, tmp_path):
    result = elevens("render", "--variant", "suit-elevens", "--deal", "1", "board.png")
    assert "Row 1: jack of diamonds" in result.stdout
    with Image.open(tmp_path / "board.png") as image:
        assert image.format == "PNG"


def test_render_into_a_missing_folder(elevens):
    assert_one_sentence(elevens("render", "nowhere/board.png"), "nowhere")


def test_a_missing_token(elevens):
    assert_one_sentence(elevens("run"), "DISCORD_TOKEN")


@pytest.mark.parametrize("path", ["file/elevens.db", "."])
def test_a_database_that_cannot_be_written(elevens, tmp_path, path):
    (tmp_path / "file").touch()
    result = elevens("run", DISCORD_TOKEN="a.b.c", ELEVENS_DATABASE=path)
    assert_one_sentence(result, "cannot be written")


def test_check_needs_no_token_and_creates_nothing(elevens, tmp_path):
    result = elevens("check")
    assert result.returncode == 0 and result.stdout.count(": ok.") == 3
    assert not list(tmp_path.iterdir())


async def test_a_backup_checks_out_and_overwrites_nothing(elevens, database):
    assert elevens("backup", "copy.db").returncode == 0
    assert "is sound" in elevens("check", ELEVENS_DATABASE="copy.db").stdout
    assert_one_sentence(elevens("backup", "elevens.db"), "exists")


async def test_check_finds_damage(elevens, database, tmp_path):
    elevens("backup", "copy.db")
    with (tmp_path / "copy.db").open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    assert_one_sentence(elevens("check", ELEVENS_DATABASE="copy.db"), "copy.db")


def test_odds_are_printed_for_the_variant_asked(elevens):
    *_, row = elevens("odds", "--variant", "simple-pairs", "--deals", "50").stdout.splitlines()
    key, perfect, random, *_ = row.split()
    assert key == "simple-pairs" and perfect == random  # No choice matters in it.


def test_check_names_an_empty_file_and_a_near_miss(elevens, tmp_path):
    (tmp_path / "a.db").touch()
    assert_one_sentence(elevens("check", ELEVENS_DATABASE="a.db"), "is empty")
    assert_one_sentence(elevens("check", ELEVENS_DATABSE="a.db"), "ELEVENS_DATABSE")
    assert not elevens("check", ELEVENS_PORT="1", ELEVENS_SERVICE_HOST="a").returncode


async def test_a_backup_that_fails_leaves_no_file(elevens, database, tmp_path, monkeypatch):
    before = set(tmp_path.iterdir())
    assert_one_sentence(elevens("backup", "-"), "name of a file")
    monkeypatch.setattr("os.fsync", None)
    with pytest.raises(TypeError):
        await back_up(tmp_path / "elevens.db", tmp_path / "copy.db")
    assert set(tmp_path.iterdir()) == before


def test_the_version(elevens):
    assert elevens("--version").stdout == f"elevens {version('elevens')}\n"


@pytest.mark.parametrize("command", ["backup", "restore", "render"])
def test_a_url_behind_a_variable_is_no_file(elevens, command):
    result = elevens(command, "$DATABASE_URL", DATABASE_URL="postgresql://bot:secret@host/games")
    assert_one_sentence(result, "must be a path")
    assert "secret" not in result.stderr


def test_the_commands_that_run_beside_the_bot_load_no_ui():
    check = "import sys, bot.console; sys.exit({'discord', 'PIL'} & {*sys.modules} or 0)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_check_names_a_folder_that_backups_cannot_be_written_to(elevens, tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(elevens("check", ELEVENS_BACKUPS="file/backups"), "file/backups")


def test_output_survives_any_code_page(elevens, tmp_path):
    result = elevens("check", ELEVENS_DATABASE="♠.db", PYTHONIOENCODING="ascii")
    assert result.returncode == 0 and "?.db" in result.stdout
