import subprocess
import sys
import tomllib
from configparser import ConfigParser
from pathlib import Path

import pytest

from tests.wire.process import environment

DEPLOY = Path(__file__).parent.parent / "deploy"


def test_the_unit_outlasts_an_outage_within_discords_logins_and_has_a_home():
    (file := ConfigParser()).read(DEPLOY / "elevens.service")
    unit, service = file["Unit"], file["Service"]
    starts = int(unit["StartLimitBurst"])
    assert (starts - 1) * int(service["RestartSec"].removesuffix("min")) > 60
    assert unit["StartLimitIntervalSec"] == "1d" and starts * 16 < 1000
    home = service["WorkingDirectory"]
    assert service["Environment"] == f"HOME={home} ELEVENS_BACKUPS={home}/backups"


def test_the_volume_keeps_the_name_that_it_first_took_from_its_folder():
    assert "\nname: deploy\n" in (DEPLOY / "compose.yaml").read_text()


def test_a_panel_installs_what_the_package_does():
    project = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())["project"]
    _comment, *listed = (DEPLOY / "requirements.txt").read_text().splitlines()
    assert listed == project["dependencies"] + project["optional-dependencies"]["postgres"]


@pytest.mark.parametrize("start", [["-m", "bot"], [DEPLOY / "start.py"]], ids=["module", "file"])
def test_a_panels_start_means_run(start, tmp_path):
    command = [sys.executable, *start]
    ran = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert ran.returncode == 1 and ran.stderr.startswith("DISCORD_TOKEN is not set")


def test_an_empty_setting_turns_backups_off_under_compose():
    assert "ELEVENS_BACKUPS" not in (DEPLOY / "compose.yaml").read_text()
    assert "\nENV ELEVENS_BACKUPS=/data/backups\n" in (DEPLOY / "Dockerfile").read_text()
