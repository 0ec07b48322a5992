"""The rules that make a run doubtful."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crescent_server.race.doubts import is_too_fast


@given(st.lists(st.sampled_from([0, 100, 300, 400, 2000]), max_size=120), st.sampled_from([0, 3000]))
def test_a_run_is_too_fast_exactly_if_some_move_from_the_twentieth_comes_too_soon(gaps, outage):
    times = list(accumulate(gaps))
    too_soon = [time + outage + 2000 < made * 350 for made, time in enumerate(times, 1) if made >= 20]
    assert is_too_fast(["a>b"] * len(times), times, outage) == any(too_soon)


def test_a_quick_start_is_not_hidden_by_a_slow_end():
    assert is_too_fast(["a>b"] * 41, [*range(0, 4000, 100), 900_000])


@pytest.mark.parametrize(("last", "is_held"), [("a>+H", False), ("a>b", True)])
def test_auto_collect_is_left_out(last, is_held):
    assert is_too_fast(["a>b"] * 20 + ["a>+H"] * 80 + [last], [20_000] * 101) == is_held
