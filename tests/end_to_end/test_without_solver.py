"""The programs in an installation that has no Numba."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from crescent_shared.game.record import Record
from crescent_shared.game.rules import Rules
from tests.support.programs import ENVIRONMENT, PlainClient, Server
from tests.support.wire import Peer

NO_SOLVER = "This needs the solver, which cannot run here: Numba is not installed."


def python_without(folder, *absent):
    """A virtual environment with all that this one has, but those libraries."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith(absent):
            (packages / path.name).symlink_to(path)
    return folder / "bin/python"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return python_without(tmp_path_factory.mktemp("venv"), "numba", "llvmlite")


@pytest.fixture
def crescent(python, tmp_path):
    def crescent(*arguments, typed=""):
        command = [python, "-m", "crescent_cli", *arguments]
        environment = ENVIRONMENT | {"CRESCENT_HOME": str(tmp_path / "home")}
        return subprocess.run(command, env=environment, input=typed, capture_output=True, text=True)

    return crescent


@pytest.fixture
def server(python, tmp_path):
    with Server(tmp_path, None, "--pool-size", 8, launcher=(python, "-m", "crescent_server")) as server:
        yield server


def test_asking_for_the_solver_does_not_load_numba():
    program = "import sys; from crescent_shared.solver import has_solver; print(has_solver(), 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"


def test_solo_deals_without_a_proof_and_says_so(crescent):
    done = crescent("solo")
    assert (done.returncode, done.stderr) == (0, "")
    assert "(unproven: no solver)" in done.stdout


def test_a_hint_is_refused_and_the_game_goes_on(crescent):
    done = crescent("solo", typed="hint\nboard\n")
    assert "a: " in done.stdout.partition(NO_SOLVER)[2]


def test_a_review_is_refused_and_the_replay_goes_on(crescent, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(Record("1", Rules(), ("*",)).to_json()))
    done = crescent("replay", tmp_path / "game.json", "--review", typed="1\n")
    assert "move 1 of 1" in done.stdout.partition(NO_SOLVER)[2]


@pytest.mark.parametrize("command", ["solve 1", "solo --winnable", "bot ABCDEF"])
def test_a_command_that_needs_the_solver_explains_and_fails(crescent, command):
    done = crescent(*command.split())
    assert (done.returncode, done.stderr) == (1, NO_SOLVER + "\n")


async def test_the_server_does_not_offer_the_solver(server):
    peer = await Peer.open(server.url)
    welcome = await peer.ask("hello", protocol=1, name="Ann")
    await peer.close()
    assert not welcome.get("solver")


def test_the_server_warns_once(server):
    (warning,) = [line for line in server.log.read_text().splitlines() if "WARNING" in line]
    assert "Numba is not installed" in warning


async def test_a_race_starts(python, server, tmp_path):
    arguments = ["-m", "crescent_cli", "host", "--server", server.address, "--name", "Ann", "--countdown", 0]
    with PlainClient(tmp_path / "home", *arguments, program=python) as ann:
        ann.type("start")
        await ann.see("Time left")


async def test_a_server_without_rustworkx_starts_and_says_what_it_cannot_do(tmp_path):
    python = python_without(tmp_path / "venv", "rustworkx")
    with Server(tmp_path, launcher=(python, "-m", "crescent_server")) as server:
        assert "cannot pair Swiss tournaments" in server.log.read_text()
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        assert await ann.refusal("tournament_create", name="Cup", format="swiss") == "bad_settings"
        await ann.ok("tournament_create", name="Cup", format="knockout")
        await ann.close()
