"""What the three programs do with their command lines, before they do any work."""

import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing, suppress
from pathlib import Path

import pytest

from crescent_server import __main__ as server
from crescent_server.admin import command_line
from crescent_server.runtime.config import Config
from crescent_server.runtime.flags import BadSetting, read_config, speaking_as
from crescent_server.store.interface import FORMAT_VERSION
from tests.support.programs import ROOT, run
from tests.support.pydantic_words import is_pydantics

PROGRAMS = ["crescent", "crescent-server", "crescent-admin"]


def imports_of(program, *words):
    command = [sys.executable, "-X", "importtime", Path(sys.executable).with_name(program), *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))


@pytest.fixture
def settings_from(monkeypatch):
    """The settings that the server would run with."""

    def read(*words):
        found = []
        monkeypatch.setattr("crescent_server.main.run", found.append)
        monkeypatch.setattr(server, "collect_seldom", lambda: None)
        monkeypatch.setattr(sys, "argv", ["crescent-server", *words])
        with pytest.raises(SystemExit):
            server.main()
        return found[0]

    return read


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_version_is_the_projects_and_needs_no_large_library(program):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    said, imported = imports_of(program, "--version")
    assert said == f"{program} {version}\n"
    assert "crescent_shared" in imported and not imported & {"pydantic", "fastapi", "asyncio"}


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_help_lists_the_version_without_loading_fastapi(program):
    said, imported = imports_of(program, "--help")
    assert "--version" in said and "typer" in imported and "fastapi" not in imported


@pytest.mark.parametrize(
    ("words", "is_private"),
    [("", False), ("--private", True), ("--private --port 1", True), ("--private true", True), ("--private=no", False)],
)
def test_a_switch_may_have_a_value(settings_from, words, is_private):
    assert settings_from(*words.split()).private is is_private


def test_a_flag_overrides_its_variable_even_when_it_is_empty(settings_from, monkeypatch):
    for name, value in {"REDIS": "redis://localhost", "PRIVATE": "true", "CHAT_RATE": "5"}.items():
        monkeypatch.setenv(f"CRESCENT_{name}", value)
    config = settings_from("--redis", "", "--private", "false")
    assert (config.redis, config.private, config.chat_rate) == ("", False, 5)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("crescent-server --trusted-proxies nginx", "--trusted-proxies (or CRESCENT_TRUSTED_PROXIES)"),
        ("crescent-server --prot 1", "--prot"),
        ("crescent-admin players --limit 0", "--limit"),
        ("crescent-admin invite --public-url example.org", "--public-url"),
        (f"crescent-admin ban Ann --reason {'x' * 501}", "--reason"),
    ],
    ids=lambda text: text[:40],
)
def test_wrong_usage_gets_one_line_that_names_the_flag(line, named):
    done = run(*line.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and named in done.stderr


def test_a_length_of_time_may_have_units_in_a_flag_and_in_a_variable(settings_from, monkeypatch):
    monkeypatch.setenv("CRESCENT_SOLVER_SECONDS", "2m")
    config = settings_from("--room-expiry", "1h30m", "--hello-timeout", "7", "--gather-ms", "5ms")
    assert (config.solver_seconds, config.room_expiry, config.hello_timeout, config.gather_ms) == (120, 5400, 7, 5)


@pytest.mark.parametrize("name", Config.model_fields)
def test_whatever_a_variable_holds_is_refused_in_our_words(name, monkeypatch):
    for value in ("plenty", "-1", "0", "0s", "1.5", "9" * 5000, "70000", "[", "\udcff"):
        monkeypatch.setenv(f"CRESCENT_{name.upper()}", value)
        try:
            read_config([])
        except BadSetting as refusal:
            assert name.upper() in refusal.message and not is_pydantics(refusal.message), refusal.message


def test_whatever_an_operators_option_is_given_is_refused_in_our_words(capsys):
    for name, command in command_line.program().commands.items():
        arguments = ["1" for one in command.params if one.required]
        for flag in (one.opts[0] for one in command.params if one.opts[0].startswith("-") and not one.is_flag):
            for value in ("plenty", "0", "9" * 12):
                with suppress(SystemExit), speaking_as("crescent-admin"):
                    command.make_context(name, [*arguments, flag, value])
    said = capsys.readouterr().err
    assert "'--uses': it must be at most 10000" in said and not is_pydantics(said)


def test_the_operator_is_told_of_a_damaged_account_in_one_line(tmp_path):
    store = shutil.copy(ROOT / f"tests/stored/format-{FORMAT_VERSION}/crescent.sqlite3", tmp_path)
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("UPDATE docs SET value = '{}' WHERE key LIKE 'player:%'")
    done = run("crescent-admin", "--data", tmp_path, "ban", "Ann")
    assert done.returncode == 1 and "is damaged" in done.stderr and not is_pydantics(done.stderr)


@pytest.mark.parametrize(
    ("line", "name", "amount"),
    [("notice Soon --minutes 90s", "minutes", 1.5), ("invite --days 12h", "days", 0.5), ("invite --days 3", "days", 3)],
)
def test_an_operators_length_of_time_takes_units(line, name, amount):
    command, *words = line.split()
    assert command_line.program().commands[command].make_context(command, words).params[name] == amount
