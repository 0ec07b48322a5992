"""Makes .venv, and installs the project there when what it needs has changed. The sh and cmd scripts both run this."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "constraints.txt"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# These have no wheel for some systems, and building them needs a C compiler, LLVM or Rust.
LOST_WITHOUT = {
    "httptools": "the server's faster HTTP parser",
    "numba": "the solver: winnable deals, hints, review and bots",
    "rustworkx": "hosting Swiss tournaments",
}


def fingerprint() -> str:
    """A virtual environment does not survive a move, so the folder counts too."""
    needs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(os.fsencode(ROOT) + needs).hexdigest()


def is_installed(purpose: str) -> bool:
    stamps = (VENV / ".installed-dev", VENV / f".installed-{purpose}")
    return PYTHON.exists() and any(stamp.exists() and stamp.read_bytes() == fingerprint().encode() for stamp in stamps)


def wait_for_lock(file: BinaryIO) -> None:
    """The system lets go of the lock when this process ends, however it ends."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                return msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            except PermissionError:
                time.sleep(1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def succeeds(*command: str | Path, silent: bool = False) -> bool:
    # Standard input and output belong to the program that runs next.
    output = subprocess.DEVNULL if silent else sys.stderr
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def pip_install(*arguments: str | Path, silent: bool = False) -> bool:
    options = ("--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS)
    return succeeds(PYTHON, "-m", "pip", "install", *options, *arguments, silent=silent)


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def install_if_built(name: str, requirements: list[str], options: list[str]) -> None:
    """Markers are ignored, as pip knows better: none tells Alpine from Debian, or emulated x64 from Arm."""
    widest = next(requirement for requirement in requirements if name_of(requirement) == name)
    if not pip_install(*options, "--only-binary", ":all:", widest.partition(";")[0], silent=True):
        print(
            f"Could not get {name} for this system and Python. Everything works but {LOST_WITHOUT[name]}.\n"
            f"To try again, delete {VENV}.",
            file=sys.stderr,
        )


def make_source_paths_relative() -> None:
    """Before 3.12.4, Python on Windows reads these UTF-8 files in the system's code page, and loses Cyrillic paths."""
    for file in VENV.glob("Lib/site-packages/*crescent_race.pth"):
        folders = file.read_text("utf-8").splitlines()
        file.write_text("\n".join(os.path.relpath(file.parent / folder, file.parent) for folder in folders), "utf-8")


def install(purpose: str) -> None:
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", silent=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements, options = project["dependencies"], []
    if purpose == "dev":
        requirements += project["optional-dependencies"]["dev"]
        # Python 3.11's own pip is slow to read the long lists of these tools' releases. It will do, though.
        pip_install("pip>=25.1", silent=True)
        options = ["--no-compile"]  # most of their files are never imported
    failure = "Could not install Crescent Race. The reason is above."
    essential = [requirement for requirement in requirements if name_of(requirement) not in LOST_WITHOUT]
    if not pip_install(*options, *essential):
        sys.exit(failure)
    for name in LOST_WITHOUT:
        install_if_built(name, requirements, options)
    if not pip_install("--no-deps", "--editable", ROOT):
        sys.exit(failure)
    make_source_paths_relative()
    (VENV / f".installed-{purpose}").write_bytes(fingerprint().encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("purpose", choices=["run", "dev"])
    parser.add_argument("--check", action="store_true", help="Install nothing, and fail if there is work to do")
    arguments = parser.parse_args()
    if is_installed(arguments.purpose):
        return
    if arguments.check:
        sys.exit(1)
    print(f"Setting up {VENV}. This happens once, and takes a minute.", file=sys.stderr, flush=True)
    # A second terminal is often opened before the first is done.
    with (ROOT / ".venv.lock").open("ab") as lock:
        wait_for_lock(lock)
        if not is_installed(arguments.purpose):
            install(arguments.purpose)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")
