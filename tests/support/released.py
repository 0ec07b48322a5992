"""Each release's own programs, by the format that it stored, taken from git history.

    with Server(tmp_path, launcher=release().server_launcher, is_old=True) as old: ...

They run on this environment's Python and libraries.
"""

import atexit
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.programs import ENVIRONMENT, ROOT, lacking, need

COMMITS = {1: "924b5e3c4c5851c6510e5bda1d953723b105dcb3", 2: "3b1125e21d748b95e07891581e5697774d142d69"}
PACKAGES = {"shared": "crescent_shared", "server": "crescent_server", "client_cli": "crescent_cli"}
SOLVER = Path("shared/crescent_shared/solver")


class Release:
    """`python`, `server` and `admin` are executables that import the code in `folder`."""

    def __init__(self, folder):
        self.folder = folder
        self.python = self._program("python")
        self.server = self._program("crescent-server", "-m", "crescent_server")
        self.admin = self._program("crescent-admin", "-c", "from crescent_server.admin.main import main; main()")
        self.server_launcher = (self.server,)

    def _program(self, name, *arguments):
        """PYTHONPATH comes before the editable install of today's code, and child processes inherit it."""
        sources = ":".join(str(self.folder / source) for source in PACKAGES)
        command = shlex.join(["env", f"PYTHONPATH={sources}", sys.executable, "-P", *arguments])
        path = self.folder / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        path.chmod(0o755)
        return path


@cache
def release(format=1):
    """Unpacked once for each test process, and deleted when that ends. Skips or fails without the history."""
    archive = _archive(COMMITS[format])
    folder = Path(tempfile.mkdtemp(prefix="crescent-released-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    subprocess.run([need("tar"), "-x", "-C", folder], input=archive, check=True)
    _share_compiled_solver(folder)
    released = Release(folder)
    _check_imports(released)
    return released


def _git(*arguments):
    # A hook's GIT_DIR could point at another repository.
    environment = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("GIT_")}
    return subprocess.run([need("git"), *arguments], cwd=ROOT, env=environment, capture_output=True)


def _archive(commit):
    archive = _git("archive", commit)
    if archive.returncode == 0:
        return archive.stdout
    if _git("rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        lacking(f"This shallow clone lacks the released commit {commit[:7]}. Get it with: git fetch --unshallow")
    lacking(f"The released commit {commit[:7]} is not here. These tests need a git clone with its history.")


def _share_compiled_solver(folder):
    """While the solver's source is unchanged, today's compiled code serves. Otherwise it compiles on first use."""
    todays, released = ROOT / SOLVER / "beam.py", folder / SOLVER / "beam.py"
    if todays.exists() and todays.read_bytes() == released.read_bytes():
        shutil.copystat(todays, released)  # Numba knows its source by size and time
        compiled = released.with_name("__pycache__")
        compiled.mkdir()
        for path in todays.parent.glob("__pycache__/beam.*.nb[ci]"):
            shutil.copy(path, compiled)


def _check_imports(released):
    for source, package in PACKAGES.items():
        command = [released.python, "-c", f"import {package}; print({package}.__path__[0])"]
        found = subprocess.check_output(command, env=ENVIRONMENT, text=True).strip()
        assert Path(found) == released.folder / source / package
