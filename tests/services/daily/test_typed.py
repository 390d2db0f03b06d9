from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from importlib.resources import files
from zoneinfo import available_timezones

import pytest
from babel.dates import format_time
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.errors import Refusal, TooLong
from bot.rules.spelling import LONGEST_TEXT
from bot.services.daily.times import read_time
from bot.services.daily.zones import read_zone, zone_label, zone_named, zones_like
from bot.services.errors import UnknownZone
from bot.ui.language import LANGUAGES


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, (9, 0)) for text in ("9", "9:00", "9am", " 09.00 ", "9 A.M.", "0900", "9h", "９")),
        *((text, (21, 30)) for text in ("21.30", "9:30 PM", "21h30", "2130", "21:30:00")),
        *((text, (0, 0)) for text in ("0", "12am", "24:00", "Midnight")),
        *((text, (12, 0)) for text in ("12", "12pm", "noon", "12 noon", "at noon")),
        *((text, (9, 0)) for text in ("at 9", "9 o'clock", "9 in the morning", "09:00 hrs")),
        *(
            (text, (21, 0))
            for text in (
                "9 in the evening",
                "tonight at 9",
                "21:00 pm",
                "9 at night",
                "every day at 9pm",
            )
        ),
        *(
            (text, (9, 0))
            for text in ("um 9 Uhr", "à 9h", "a las 9", "às 9 horas", "saat 9", "9時")
        ),
        *((text, (21, 30)) for text in ("в 21-30", "21時30分", "午後9時半")),
        ("1 in the afternoon", (13, 0)),
        *((text, (0, 0)) for text in ("12 midnight", "12 at night")),
    ],
)
def test_times_as_admins_type_them(text, meant):
    assert divmod(read_time(text), 60) == meant


SPOKEN = {
    "21:30": "21 h 30; 21h30min; 21 heures 30; 21 Uhr 30; 21.30 Uhr; 21:30 hs; saat 21.30'da; "
    "21 час 30 минут; 午後9:30; 夜9時半; 二十一時三十分; 毎日21時30分に; halb 10 abends; "
    "half past nine at night; nine thirty pm; 9 y media de la noche; neuf heures et demie du soir; "
    "nove e meia da noite; полдесятого вечера; akşam dokuz buçukta; 9:30 p. m.",
    "21:00": "9 Uhr abends; abends um neun; 9 Uhr am Abend; a las 9 de la noche; 9h du soir; "
    "às 9 da noite; в 9 вечера; каждый день в 9 часов вечера; akşam 9; akşam saat 9'da; 夜の九時",
    "09:00": "9 Uhr morgens; 9 de la mañana; 9 утра; sabah 9; 9 sabah; 毎朝9時; nine o'clock",
    "21:15": "vingt et une heures quinze; в 21-15",
    "09:05": "9 h 5; 9時5分; five past nine",
    "09:15": "Viertel nach 9; 9 y cuarto; 9 h et quart; четверть десятого; 9'u çeyrek geçe",
    "08:45": "a quarter to 9; 9 menos cuarto; 9h moins le quart; без четверти 9; quinze para as 9",
    "12:00": "Mittag; 12 Uhr mittags; mediodía; à midi; meio-dia; в полдень; öğlen; öğlen 12; 正午",
    "12:30": "midi et demi; midi 30; meio-dia e meia; halb eins; halb 1 mittags",
    "13:00": "1 de la tarde; la una del mediodía; в час дня; öğleden sonra 1; 1h de l'après-midi",
    "00:00": "Mitternacht; medianoche; minuit; meia-noite; полночь; gece yarısı; 真夜中; "
    "12 de la noche; 12 ночи; gece 12; 深夜0時; 12 Uhr nachts",
    "02:00": "2 Uhr nachts; 2 de la madrugada; 2 часа ночи; gece 2; 夜中の2時",
    "23:45": "quarter to midnight; minuit moins le quart",
}


@pytest.mark.parametrize(
    ("text", "meant"), [(text, meant) for meant in SPOKEN for text in SPOKEN[meant].split("; ")]
)
def test_times_as_each_language_says_them(text, meant):
    assert f"{time(*divmod(read_time(text), 60)):%H:%M}" == meant


@pytest.mark.parametrize("code", LANGUAGES)
def test_times_as_cldr_writes_them(code):
    for hour in range(24):
        for pattern in ("short", "h:mm a", "h:mm B", "B h:mm"):
            text = format_time(time(hour, 30), pattern, locale=code.replace("-", "_"))
            if "12:30" not in text:  # In the morning, that is in doubt.
                assert read_time(text) == hour * 60 + 30, text


@pytest.mark.parametrize("text", ["in 5 minutes", "5 min", "in 2 hours", "9-10"])
def test_a_span_is_no_time(text):
    with pytest.raises(Refusal):
        read_time(text)


@pytest.mark.parametrize(
    "text", ["12 de la mañana", "21 Uhr morgens", "abends", "half 9", "viertel zehn", "9 to 5"]
)
def test_a_doubtful_time_is_not_guessed(text):
    with pytest.raises(Refusal):
        read_time(text)


@pytest.mark.parametrize("text", ["", "25", "24:01", "9:60", "13am", "0pm", "9.5", "soon", "-1"])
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
        ("+01:00", "Etc/GMT-1"),
        *((text, "America/New_York") for text in ("EST", "edt", "Eastern Time", "NYC")),
        *((text, "America/Denver") for text in ("MST", "Mountain", "Colorado")),
        *((text, "Asia/Kolkata") for text in ("IST", "Mumbai", "Bombay", "Hyderabad, India")),
        *((text, "Europe/Istanbul") for text in ("Istanbul", "İSTANBUL", "Türkiye")),
        *((text, "Europe/Berlin") for text in ("CEST", "Germany", "München", "Berlin time")),
        *((text, "Asia/Tokyo") for text in ("Japan", "JST", "Osaka", "東京", "日本時間")),
        ("Horário de Brasília", "America/Sao_Paulo"),
        *((text, "Europe/Moscow") for text in ("МСК", "по Москве", "Татарстан")),
        *((text, "Europe/Zurich") for text in ("Genève", "Genf", "Женева", "heure de Genève")),
        *((text, "America/Los_Angeles") for text in ("LA", "L.A.", "Kalifornien")),
        *((text, "Atlantic/Canary") for text in ("Islas Canarias", "Kanaren", "Tenerife")),
        *((text, "Pacific/Honolulu") for text in ("ハワイ", "Гавайи")),
        ("New Orleans, LA", "America/Chicago"),
        ("Trelew, Argentina", "America/Argentina/Buenos_Aires"),
        ("Açores", "Atlantic/Azores"),
        ("Bali", "Asia/Makassar"),
        ("Isla de Pascua", "Pacific/Easter"),
        ("Камчатка", "Asia/Kamchatka"),
    ],
)
def test_zones_as_admins_type_them(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("USA", "America/Chicago"),
        ("Santa Cruz", "America/La_Paz"),
        ("Hyderabad", "Asia/Karachi"),
        ("Europe/Berlinn", "Europe/Berlin"),
        ("../../etc/passwd", None),
    ],
)
def test_a_doubtful_zone_names_its_candidates(text, offered):
    with pytest.raises(UnknownZone) as refused:
        read_zone(text)
    assert offered in (refused.value.candidates or [None])


def test_zones_autocomplete_by_city():
    assert zones_like("berl")[0] == "Europe/Berlin"


@pytest.mark.parametrize("label", ["UTC+2", "UTC-11", "UTC+5:30", "UTC-3:30", "UTC+5:45", "UTC"])
def test_an_offset_is_shown_as_typed_and_means_what_it_says(label):
    zone = read_zone(label)
    hours, _, minutes = (label[3:] or "0").partition(":")
    meant = timedelta(hours=int(hours), minutes=int(hours[0] + minutes) if minutes else 0)
    assert zone_label(zone) == label and zone_named(zone).utcoffset(datetime.now(UTC)) == meant


def test_every_place_has_a_zone_that_exists():
    lines = (files("bot.services.daily") / "places.tsv").read_text("utf-8").splitlines()
    zones = {zone for line in lines if line[0] != "#" for zone in line.split("\t")[1:]}
    assert len(zones) > 300 and zones <= available_timezones()


def test_a_time_may_name_the_zone_that_was_given_but_no_other():
    assert read_time("at 09:00 (`Europe/Berlin`)", "Europe/Berlin") == 540
    with pytest.raises(Refusal):
        read_time("9am EST", "Europe/Berlin")
    assert read_time("9 вечера по МСК", "Europe/Moscow") == 21 * 60
    assert read_time("21 h, heure de Paris", "Europe/Paris") == 21 * 60


@given(st.text(max_size=LONGEST_TEXT) | st.text("utc+-/,(0159: ", max_size=LONGEST_TEXT))
def test_any_text_is_read_or_refused(text):
    assert all(map(zone_named, map(read_zone, zones_like(text)[:2])))
    with suppress(Refusal):
        assert zone_named(read_zone(text))
    with suppress(Refusal):
        assert 0 <= read_time(text) < 24 * 60


@pytest.mark.parametrize("read", [read_time, read_zone])
def test_a_longer_text_is_refused_unread(read):
    with pytest.raises(TooLong):
        read(" " * 6000)
    assert zones_like(" " * 6000) == []
