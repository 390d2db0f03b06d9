from datetime import date, datetime

import pytest

from bot.rules.errors import Refusal
from bot.services.daily.days import day_at, read_time, read_zone, start_of, zones_like
from bot.services.errors import UnknownZone
from bot.storage.servers import Server


def moment(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, (9, 0)) for text in ("9", "9:00", "9am", " 09.00 ", "9 A.M.", "0900", "9h", "９")),
        *((text, (21, 30)) for text in ("21.30", "9:30 PM", "21h30", "2130", "21:30:00")),
        *((text, (0, 0)) for text in ("0", "12am", "24:00", "Midnight")),
        *((text, (12, 0)) for text in ("12", "12pm", "noon")),
    ],
)
def test_times_as_admins_type_them(text, meant):
    assert divmod(read_time(text), 60) == meant


@pytest.mark.parametrize("text", ["", "25", "24:01", "9:60", "13pm", "0am", "9.5", "soon", "-1"])
def test_bad_times(text):
    with pytest.raises(Refusal):
        read_time(text)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        (" Europe / Berlin ", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt-05:00", "Etc/GMT+5"),
    ],
)
def test_zones_as_admins_type_them(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "offered"),
    [("central", "US/Central"), ("Europe/Berlinn", "Europe/Berlin"), ("../../etc/passwd", None)],
)
def test_a_doubtful_zone_names_its_candidates(text, offered):
    with pytest.raises(UnknownZone) as refused:
        read_zone(text)
    assert offered in (refused.value.candidates or [None])


def test_zones_autocomplete_by_city():
    assert zones_like("berl")[0] == "Europe/Berlin"


def test_a_skipped_hour_counts_as_soon_as_it_has_passed():
    server = Server(1, "America/New_York", minute=150)
    assert start_of(date(2027, 3, 14), server) == moment("2027-03-14T03:00-04:00")


def test_an_hour_that_comes_twice_counts_the_first_time():
    server = Server(1, "America/New_York", minute=90)
    assert start_of(date(2027, 11, 7), server) == moment("2027-11-07T01:30-04:00")
    assert day_at(moment("2027-11-07T01:10-05:00"), server) == date(2027, 11, 7)


@pytest.mark.parametrize("zone", ["America/Santiago", "America/Havana", "Australia/Lord_Howe"])
@pytest.mark.parametrize("minute", [0, 135, 1410])
def test_the_day_never_goes_back_nor_skips_a_date(zone, minute):
    start = moment("2027-03-01T00:00Z")
    days = [day_at(start + step * 1800, Server(1, zone, minute)) for step in range(48 * 45)]
    assert days == sorted(days) and len(set(days)) == (days[-1] - days[0]).days + 1
