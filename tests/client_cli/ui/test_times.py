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
