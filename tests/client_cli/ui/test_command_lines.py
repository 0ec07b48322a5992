"""Lengths of time in options, and values that no request can hold. The cases come from the commands."""

from functools import reduce
from importlib import import_module

import pytest
from typer import BadParameter
from typer.main import get_command

from crescent_cli import main
from crescent_cli.commands.registry import app
from crescent_cli.connection.address import Server
from crescent_cli.local import files, identities
from crescent_cli.rooms.actions.typed_words import changed_setting
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from tests.client_cli.command_line import crescent
from tests.support.pydantic_words import is_pydantics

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


def test_whatever_any_option_or_argument_is_given_is_refused_in_our_words(monkeypatch):
    program, said = get_command(app), set()
    monkeypatch.setattr(program, "callback", None)
    for name in COMMANDS:
        command = reduce(lambda group, word: group.commands[word], name.split(), program)
        monkeypatch.setattr(command, "callback", None)  # only its command line is read
        for words in wrong_words(command):
            try:
                program.main([*name.split(), *words], "crescent", standalone_mode=False)
            except BadParameter as error:
                said.add(error.format_message())
    assert "Invalid value for '--reshuffles': it must be at most 20" in said
    assert not list(filter(is_pydantics, said))


def wrong_words(command):
    arguments = [one for one in command.params if not one.opts[0].startswith("-")]
    for value in ("plenty", "0", "9" * 12):
        for one in command.params:
            if one in arguments:
                yield [value if other is one else "1" for other in arguments]
            elif not one.is_flag:
                yield [*("1" for other in arguments if other.required), one.opts[0], value]


def test_an_option_before_the_command_is_refused_in_our_words_too(tmp_path):
    assert not is_pydantics(crescent("--lang", "xx", "rooms", home=tmp_path, status=2).err)


def test_the_solvers_budget_takes_units_and_fractions():
    for typed, seconds in (("2m", 120), ("0.5", 0.5)):
        with COMMANDS["solve"].make_context("solve", ["--seconds", typed]) as context:
            assert context.params["seconds"] == seconds


def test_a_length_that_is_set_in_a_room_takes_units():
    assert changed_setting(Rules(), "time_limit 1h 30m") == {"time_limit": 5400}


@pytest.mark.parametrize("tokens", [5, None, [5]])
def test_an_identity_whose_tokens_are_no_text_is_called_damaged(tokens, home):
    server = Server.parse("localhost")
    files.save(identities.identity_file(server, "ann"), {"nonce": "n", "tokens": tokens})
    with pytest.raises(Refusal, match="is damaged"):
        identities.tokens(server, "ann")
