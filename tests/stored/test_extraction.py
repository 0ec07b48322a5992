"""The release's programs can be had, or the tests say why not."""

import subprocess

import pytest

from tests.support import released
from tests.support.programs import ENVIRONMENT, ROOT, Server, need
from tests.support.wire import Peer


async def test_the_released_server_starts(tmp_path):
    with Server(tmp_path, launcher=released.release().server_launcher, is_old=True) as old:
        await (await (await Peer.open(old.url)).hello(name="Ann")).close()


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_without_history_the_tests_skip_and_in_ci_they_fail(tmp_path, monkeypatch, ci, outcome):
    need("git")
    monkeypatch.setattr(released, "ROOT", tmp_path)
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome, match="need a git clone"):
        released.release.__wrapped__()


def test_a_shallow_clone_is_told_how_to_get_the_commit(tmp_path, monkeypatch):
    released.release()
    environment = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("GIT_")}
    command = [need("git"), "clone", "--quiet", "--depth=1", "--no-checkout", ROOT.as_uri(), tmp_path]
    subprocess.run(command, env=environment, check=True)
    monkeypatch.setattr(released, "ROOT", tmp_path)
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pytest.fail.Exception, match="git fetch --unshallow"):
        released.release.__wrapped__()
