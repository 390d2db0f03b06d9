from configparser import ConfigParser
from pathlib import Path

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
