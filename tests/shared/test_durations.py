"""Lengths of time, as people type and read them."""

import pytest

from crescent_shared.durations import DAY, duration_words, read_duration
from crescent_shared.language import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("90", 90), ("5m", 300), ("1h 30min", 5400), ("1 Week", 7 * DAY), ("2 суток", 2 * DAY), ("3 дн. 1ч", 262_800)],
)
def test_a_length_is_read(typed, seconds):
    assert read_duration(typed) == seconds


@pytest.mark.parametrize("typed", ["", "m", "1.5h", "-1", "1 month", "1 месяц", "500ms"])
def test_what_is_not_sure_is_refused(typed):
    with pytest.raises(Refusal):
        read_duration(typed)


@pytest.mark.parametrize(("seconds", "words"), [(0, "0 s"), (3600, "1 h"), (3725, "1 h 2 min")])
def test_a_length_is_said_in_its_two_largest_units(seconds, words):
    assert duration_words(seconds).render() == words


def test_only_a_bare_number_counts_in_the_given_unit():
    assert (read_duration("2", DAY), read_duration("2h", DAY)) == (2 * DAY, 7200)
