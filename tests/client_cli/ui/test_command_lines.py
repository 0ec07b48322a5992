"""Lengths of time in options, and values that no request can hold. The cases come from the commands."""

from importlib import import_module

import pytest
from typer.main import get_command

from crescent_cli import main
from crescent_cli.commands.registry import app
from tests.client_cli.command_line import crescent

for module in main.COMMANDS:
    import_module(f"crescent_cli.{module}")
COMMANDS = get_command(app).commands
COMMANDS |= {f"tournament {name}": command for name, command in COMMANDS.pop("tournament").commands.items()}


@pytest.mark.parametrize(("typed", "seconds"), [("90", 90), ("5m", 300), ("1h30m", 5400)])
def test_an_option_for_a_length_of_time_takes_units(typed, seconds):
    names = ("time_limit", "grace", "countdown", "check_in", "auto")
    words = [word for name in names for word in (f"--{name.replace('_', '-')}", typed)]
    with COMMANDS["tournament create"].make_context("create", ["Cup", *words]) as context:
        assert {context.params[name] for name in names} == {seconds}


@pytest.mark.parametrize("typed", ["0", "0s", "-1", "soon"])
def test_a_wrong_length_is_wrong_usage_and_names_its_option(typed, tmp_path):
    said = crescent("host", "--time-limit", typed, home=tmp_path, status=2).err
    assert "--time-limit" in said and "A length of time is" in said
