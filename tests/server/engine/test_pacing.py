"""Work in slices, and the SQLite thread's order of jobs: moves must get in between."""

import asyncio
import sys
from pathlib import Path
from threading import Event, get_native_id

import pytest

from crescent_server.runtime import pacing
from crescent_server.store.sqlite.thread import JobThread
from tests.support.programs import eventually


def noting(done, name, steps):
    for _ in range(steps):
        done.append(name)
        yield


async def test_jobs_that_begin_together_share_one_slice_and_take_turns(monkeypatch):
    monkeypatch.setattr(pacing.Pace, "is_over", True)
    done = []
    pacing.in_slices(noting(done, "a", 2))
    pacing.in_slices(noting(done, "b", 2))
    asyncio.get_running_loop().call_soon(done.append, "move")
    await eventually(lambda: len(done) == 5)
    assert done == ["a", "move", "b", "a", "b"]


@pytest.mark.parametrize(("slices_run", "slices_of_rest"), [(1, 1), (4, 4), (5000, 10)])
def test_work_rests_as_long_as_it_ran_unless_the_process_was_frozen(monkeypatch, slices_run, slices_of_rest):
    monkeypatch.setattr(pacing, "monotonic", iter([0, slices_run * pacing.SLICE_SECONDS]).__next__)
    assert pacing.Pace().rest_seconds == slices_of_rest * pacing.SLICE_SECONDS


async def test_a_job_that_fails_does_not_stop_the_others(caplog):
    done = []
    pacing.in_slices(1 / zero for zero in [0])
    pacing.in_slices(noting(done, "b", 1))
    await eventually(lambda: done)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a thread's timers be late")
async def test_only_the_background_thread_asks_late_for_the_interpreter_lock():
    def slack_seconds():
        return int(Path(f"/proc/{get_native_id()}/timerslack_ns").read_text()) / 1e9

    assert slack_seconds() < await pacing.in_background(slack_seconds) == pacing.SLICE_SECONDS


async def test_a_commit_passes_the_jobs_that_wait_for_the_sqlite_thread():
    thread, may_go_on, done = JobThread("test"), Event(), []
    jobs = [thread.run(may_go_on.wait), thread.run(lambda: done.append("read"))]
    jobs.append(thread.run(lambda: done.append("commit"), first=True))
    may_go_on.set()
    await asyncio.gather(*jobs)
    thread.stop()
    assert done == ["commit", "read"]
