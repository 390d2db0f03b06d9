from datetime import date, datetime

import pytest

from bot.services.daily.days import day_at, start_of
from bot.storage.servers import Server


def moment(text):
    return datetime.fromisoformat(text).timestamp()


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
