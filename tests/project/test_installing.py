"""What each system is asked to install, and the scripts that set up a clone."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from crescent_server.race.results import Result, Standing
from crescent_server.results.ledger.scoring import PastRace, Stats, count
from crescent_shared.game.rules import Rules
from scripts import _venv
from tests.support.programs import ENVIRONMENT, ROOT, need


def asked_for(name, platform="linux", machine="x86_64", python="3.11"):
    """The versions of a library that pip may choose on that system. None if it is left out."""
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    named = [requirement for requirement in map(Requirement, lines) if requirement.name == name]
    applying = [requirement for requirement in named if not requirement.marker or requirement.marker.evaluate(system)]
    assert len(applying) <= 1
    return applying[0].specifier if applying else None


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    "system", [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64"), ("win32", "AMD64")], ids="-".join
)
def test_common_systems_get_the_newest_numba_and_rustworkx(system, python):
    assert "0.68.1" in asked_for("numba", *system, python)
    assert "0.18.1" in asked_for("rustworkx", *system, python)


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_an_intel_mac_gets_the_last_numba_built_for_it(python):
    versions = asked_for("numba", "darwin", "x86_64", python)
    assert list(versions.filter(["0.62.1", "0.63.0"])) == ["0.62.1"]


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("numba", ("darwin", "x86_64", "3.14")),
        ("numba", ("win32", "ARM64", "3.13")),
        ("rustworkx", ("win32", "ARM64", "3.14")),
        ("uvloop", ("win32", "AMD64", "3.11")),
    ],
)
def test_no_system_is_asked_for_a_library_without_a_wheel(name, system):
    assert asked_for(name, *system) is None


@pytest.mark.parametrize("name", ["uvicorn", "websockets"])
def test_the_gateways_libraries_are_held_to_the_tested_minor_version(name):
    major, minor, *_ = map(int, metadata.version(name).split("."))
    tested = f"{major}.{minor}"
    assert list(asked_for(name).filter([f"{major}.{minor - 1}", tested, f"{major}.{minor + 1}"])) == [tested]


def applying(lines, system):
    return [one for one in map(Requirement, lines) if not one.marker or one.marker.evaluate(system)]


def locked_versions(system):
    """Each line must be an exact version, so none can name a registry."""
    pins = applying((ROOT / "constraints.txt").read_text("utf-8").splitlines(), system)
    versions = {pin.name: re.fullmatch(r"==([\w.]+)", str(pin.specifier))[1] for pin in pins}
    assert len(versions) == len(pins)
    return versions


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    ("platform", "machine"),
    [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64"), ("win32", "ARM64")],
)
def test_the_lock_has_an_allowed_version_of_all_that_a_system_is_asked_for(platform, machine, python):
    system = {"sys_platform": platform, "platform_machine": machine}
    system |= {"python_version": python, "python_full_version": f"{python}.5"}
    project, locked = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"], locked_versions(system)
    for wanted in applying(project["dependencies"] + project["optional-dependencies"]["dev"], system):
        assert locked[canonicalize_name(wanted.name)] in wanted.specifier, wanted


def test_the_lock_has_all_that_its_libraries_need_here():
    locked = locked_versions({})
    needed = [one for name in locked for one in applying(metadata.requires(name) or [], {"extra": ""})]
    assert {canonicalize_name(one.name) for one in needed} <= set(locked)


def test_the_image_installs_the_locked_versions():
    assert "--constraint /source/constraints.txt /source" in (ROOT / "Dockerfile").read_text("utf-8")
    assert "!constraints.txt" in (ROOT / ".dockerignore").read_text("utf-8").splitlines()


def test_a_drawn_race_gives_the_same_ratings_in_every_installation():
    stats = {"ann": Stats(mu=30, sigma=4), "bob": Stats(mu=22, sigma=7)}
    standings = [Standing(id=name, place=1, moves=9, home=5, state="stopped", time_ms=60_000) for name in stats]
    result = Result(room="", race="", seed="1", standings=standings, ranked=True, rules=Rules())
    count(PastRace.model_construct(result=result), stats)
    assert (stats["ann"].mu, stats["bob"].mu) == pytest.approx((29.6951, 22.9333), abs=1e-4)


def git(folder, *arguments):
    # A hook's GIT_DIR would point these commands at the real repository.
    environment = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("GIT_")}
    command = [need("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org", *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


@pytest.fixture(scope="module")
def windows_clone(tmp_path_factory):
    """Cloned as Git for Windows does by default, from the files as they are now."""
    origin, clone = tmp_path_factory.mktemp("origin"), tmp_path_factory.mktemp("clone")
    for folder in ("scripts", ".ci", "tests/stored/format-1"):
        shutil.copytree(ROOT / folder, origin / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / ".gitattributes", origin)
    git(origin, "init")
    git(origin, "add", ".")
    git(origin, "commit", "--no-gpg-sign", "-m", "Copy")
    git(origin, "clone", "-c", "core.autocrlf=true", origin, clone)
    return clone


@pytest.mark.parametrize("script", ["scripts/serve", "scripts/crescent", "scripts/test", "scripts/_venv.sh", ".ci/run"])
def test_autocrlf_leaves_shell_scripts_alone(windows_clone, script):
    assert b"\r" not in (windows_clone / script).read_bytes()


@pytest.mark.parametrize("script", ["serve.cmd", "crescent.cmd", "admin.cmd", "_venv.cmd"])
def test_a_clone_has_cmd_scripts_with_windows_line_ends(windows_clone, script):
    text = (windows_clone / "scripts" / script).read_bytes()
    assert text.count(b"\r\n") == text.count(b"\n") > 0


def test_autocrlf_leaves_stored_data_alone(windows_clone):
    def contents(root):
        files = (root / "tests/stored/format-1").rglob("*")
        return {path.relative_to(root): path.read_bytes() for path in files if path.is_file()}

    assert contents(windows_clone) == contents(ROOT) != {}


SMALL_PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "small"
version = "1"
dependencies = ["httptools", "numba>=0.61", "rustworkx; sys_platform == 'none'", "segno"]
"""
BACKEND = """
import shutil

def build_editable(folder, config_settings=None, metadata_directory=None):
    shutil.copy("small-1-py3-none-any.whl", folder)
    return "small-1-py3-none-any.whl"
"""


def make_wheel(folder, name, entry_points="", version=1):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        about = f"{name}-{version}.dist-info"
        wheel.writestr(f"{name}.py", "import sys\ndef main(): print(sys.argv[1:])")
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/entry_points.txt", entry_points)
        wheel.writestr(f"{about}/RECORD", "")


class SmallClone:
    """The real scripts and pip, with a project whose `crescent` prints its arguments, and only these wheels to have."""

    def __init__(self, folder, *wheels):
        self.root = folder / "a clone"
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        (self.root / "pyproject.toml").write_text(SMALL_PROJECT)
        (self.root / "constraints.txt").write_text("rustworkx==1\nsegno==1\n")
        (self.root / "backend.py").write_text(BACKEND)
        make_wheel(self.root, "small", "[console_scripts]\ncrescent = small:main\n")
        for name in wheels:
            make_wheel(folder, name)
            make_wheel(folder, name, version=2)
        offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": folder.as_uri()}
        self._environment = ENVIRONMENT | offline | {"PYTHON": sys.executable}

    def start(self, *arguments):
        command, pipe = [self.root / "scripts/crescent", *arguments], subprocess.PIPE
        return subprocess.Popen(command, env=self._environment, stdout=pipe, stderr=pipe, text=True)


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    """Two terminals at once, on a system with no wheel for Numba or httptools."""
    clone = SmallClone(tmp_path_factory.mktemp("no-numba"), "rustworkx", "segno")
    terminals = [clone.start("solo", "club night"), clone.start("host")]
    outputs, complaints = zip(*(terminal.communicate() for terminal in terminals), strict=True)
    return clone, outputs, "".join(complaints)


def test_the_scripts_run_the_program_where_numba_cannot_be_had(first_runs):
    _clone, outputs, _complaints = first_runs
    assert outputs == ("['solo', 'club night']\n", "['host']\n")


def test_two_terminals_set_up_once_and_say_what_is_missing(first_runs):
    _clone, _outputs, complaints = first_runs
    assert complaints.count("Could not get numba for this system and Python. Everything works but the solver") == 1


def test_the_scripts_do_without_httptools_and_say_so(first_runs):
    _clone, _outputs, complaints = first_runs
    assert "Could not get httptools for this system and Python. Everything works but the server's faster" in complaints


def test_the_scripts_take_a_wheel_that_a_marker_would_leave_out(first_runs):
    clone, _outputs, _complaints = first_runs
    assert subprocess.run([clone.root / ".venv/bin/python", "-c", "import rustworkx"]).returncode == 0


def test_the_scripts_install_the_locked_versions_and_not_the_newest(first_runs):
    clone, _outputs, _complaints = first_runs
    installed = {path.stem for path in clone.root.glob(".venv/lib/*/site-packages/*.dist-info")}
    assert {"rustworkx-1", "segno-1"} <= installed


def test_a_new_lock_calls_for_a_new_installation(tmp_path, monkeypatch):
    before = _venv.fingerprint()
    (tmp_path / "constraints.txt").write_text("segno==2\n")
    monkeypatch.setattr(_venv, "CONSTRAINTS", tmp_path / "constraints.txt")
    assert _venv.fingerprint() != before


def test_a_later_run_installs_nothing(first_runs):
    clone, _outputs, _complaints = first_runs
    assert clone.start().communicate() == ("[]\n", "")


def test_on_windows_the_source_is_found_without_spelling_the_clones_path(tmp_path, monkeypatch):
    clone = tmp_path / "Борис"
    file = clone / ".venv/Lib/site-packages/_editable_impl_crescent_race.pth"
    file.parent.mkdir(parents=True)
    file.write_text(f"{clone}/shared\n{clone}/server", "utf-8")
    monkeypatch.setattr(_venv, "VENV", clone / ".venv")
    _venv.make_source_paths_relative()
    assert file.read_bytes() == b"../../../shared\n../../../server"


def test_the_scripts_stop_when_a_needed_library_cannot_be_had(tmp_path):
    terminal = SmallClone(tmp_path, "rustworkx").start()
    _output, complaint = terminal.communicate()
    assert terminal.returncode == 1
    assert complaint.endswith("Could not install Crescent Race. The reason is above.\n")
