import pytest

from tests.walker.table import STEPS
from tests.walker.walk import everything_a_server_does, walk

FEWEST_STEPS, MOST_STEPS = 2400, 12_000
WAYS_TO_A_TITLE = {"series", "swiss", "knockout", "round_robin", "league"}


def test_every_request_and_admin_command_has_a_step():
    assert everything_a_server_does() - STEPS.keys() == set()


@pytest.mark.timeout(900)  # each step has a limit of its own
async def test_no_sequence_of_steps_breaks_a_check(tmp_path):
    def is_enough(done):
        """A change to the server changes the walk, so it goes on until its rarest step has succeeded."""
        has_done_all = not done.never_succeeded() and done.champions.keys() == WAYS_TO_A_TITLE
        return done.steps >= (FEWEST_STEPS if has_done_all else MOST_STEPS)

    done = await walk(tmp_path, None, 0, is_enough)
    assert done.never_succeeded() == []
    assert done.champions.keys() == WAYS_TO_A_TITLE


@pytest.mark.timeout(900)
async def test_no_sequence_of_steps_breaks_a_check_on_redis(tmp_path, redis):
    """Steps cost twice as much here, and what differs is the store, which every step uses."""
    done = await walk(tmp_path, redis, 100, lambda done: done.steps >= FEWEST_STEPS // 2)
    assert done.races and done.champions
