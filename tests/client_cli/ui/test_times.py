"""The client reads every time that it prints."""

import time
from datetime import datetime

import pytest
import tzlocal

from crescent_cli.ui.text.times import local_time, own_zone, read_start
from crescent_shared.language import Refusal


@pytest.fixture
def live_in(monkeypatch):
    def move(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()
        tzlocal.reload_localzone()

    yield move
    monkeypatch.undo()
    time.tzset()
    tzlocal.reload_localzone()


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Sao_Paulo", "Asia/Kathmandu", "Asia/Kolkata", "UTC"])
@pytest.mark.parametrize("instant", ["2030-07-01T17:00Z", "2030-10-27T00:30Z", "2030-10-27T01:30Z"])
def test_a_printed_time_is_read_back(live_in, zone, instant):
    live_in(zone)
    start = own_zone() | read_start(local_time(instant))
    assert (datetime.fromisoformat(start["starts_at"]), start["zone"]) == (datetime.fromisoformat(instant), zone)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Asia/Tokyo", {"starts_at": "2030-05-01T19:00:00+09:00", "zone": "Asia/Tokyo"}),
        ("utc", {"starts_at": "2030-05-01T19:00:00+00:00", "zone": "UTC"}),
        ("+05:00", {"starts_at": "2030-05-01T19:00:00+05:00"}),
    ],
)
def test_a_zone_is_sent_if_it_is_named(live_in, label, expected):
    live_in("Europe/Berlin")
    assert read_start(f"2030-05-01 19:00 {label}") == expected


@pytest.mark.parametrize("label", ["IST", "Europe", "+99", "pm"])
def test_a_label_that_names_no_zone_here_is_refused(live_in, label):
    live_in("Europe/Berlin")
    with pytest.raises(Refusal):
        read_start(f"2030-05-01 19:00 {label}")


@pytest.mark.parametrize(
    ("now", "typed", "expected"),
    [
        ("2030-05-01T18:59+02:00", "19:00", "2030-05-01T19:00+02:00"),  # a Wednesday
        ("2030-05-01T19:00+02:00", "19:00", "2030-05-02T19:00+02:00"),
        ("2030-05-01T12:00+02:00", "Thursday 19:00", "2030-05-02T19:00+02:00"),
        ("2030-05-01T12:00+02:00", "thu 7pm", "2030-05-02T19:00+02:00"),
        ("2030-05-01T12:00+02:00", "12:30 AM", "2030-05-02T00:30+02:00"),
        ("2030-05-01T12:00+02:00", "четверг 19:00", "2030-05-02T19:00+02:00"),
        ("2030-05-01T12:00+02:00", "В среду в 9:00", "2030-05-08T09:00+02:00"),
        ("2030-05-01T01:00+02:00", "tue 9pm America/Chicago", "2030-04-30T21:00-05:00"),
        ("2030-05-01T23:00+02:00", "5:00 Asia/Tokyo", "2030-05-03T05:00+09:00"),
        # The clocks go forward on 31 March, and back on 27 October.
        ("2030-03-29T12:00+01:00", "thursday 19:00", "2030-04-04T19:00+02:00"),
        ("2030-03-30T20:00+01:00", "19:00 CEST", "2030-03-31T19:00+02:00"),
        ("2030-03-30T20:00+01:00", "2:30", "2030-03-31T03:30+02:00"),
        ("2030-03-30T20:00+01:00", "2:30 Europe/Paris", "2030-03-31T02:30+01:00"),
        ("2030-10-26T20:00+02:00", "19:00 Europe/London", "2030-10-27T19:00+00:00"),
        ("2030-10-27T02:45+02:00", "2:30", "2030-10-27T02:30+01:00"),
    ],
)
def test_a_time_without_a_date_is_the_next_such(live_in, now, typed, expected):
    live_in("Europe/Berlin")
    start = read_start(typed, datetime.fromisoformat(now))["starts_at"]
    assert start == datetime.fromisoformat(expected).isoformat()


@pytest.mark.parametrize("typed", ["thursday", "19", "24:00", "0pm", "19:00 Mars/Base", "someday 19:00", "2030-05-01"])
def test_what_is_no_sure_time_is_refused(typed):
    with pytest.raises(Refusal):
        read_start(typed)
