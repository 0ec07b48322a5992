"""Windows and macOS, as far as stand-ins for their system calls can show them."""

import asyncio
import ctypes
import plistlib
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from crescent_cli.local.system import try_to_lock
from crescent_cli.options import _language
from crescent_cli.ui.plain.stdin import _decoded
from crescent_shared.signals import on_signal
from tests.support.programs import BIN, ENVIRONMENT

RUSSIAN_LANGUAGE_ID, RUSSIAN_CONSOLE = 0x419, 866


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for name in ("CRESCENT_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def russian_windows(monkeypatch):
    calls = SimpleNamespace(GetUserDefaultUILanguage=lambda: RUSSIAN_LANGUAGE_ID, GetConsoleCP=lambda: RUSSIAN_CONSOLE)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=calls), raising=False)
    monkeypatch.setattr("crescent_cli.local.system.sys", SimpleNamespace(platform="win32"))


@pytest.fixture
def mac_preferences(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("crescent_cli.local.system.sys", SimpleNamespace(platform="darwin"))
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    return tmp_path / "Library/Preferences/.GlobalPreferences.plist"


def test_windows_gives_the_language(russian_windows):
    assert _language([]) == "ru"


def test_a_locale_variable_beats_the_systems_language(russian_windows, monkeypatch):
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert _language([]) == "en"


def test_macos_gives_its_first_language(mac_preferences):
    mac_preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["ru-RU", "en-GB"]}, fmt=plistlib.FMT_BINARY))
    assert _language([]) == "ru"


@pytest.mark.parametrize("contents", [b"", b"<?xml version='1.0'?><plist", plistlib.dumps({"AppleLanguages": []})])
def test_unreadable_macos_preferences_mean_english(mac_preferences, contents):
    mac_preferences.write_bytes(contents)
    assert _language([]) == "en"


@pytest.mark.parametrize("encoding", ["cp866", "utf-8", "utf-8-sig"])
def test_input_on_windows_is_utf8_or_in_the_consoles_code_page(russian_windows, encoding):
    assert _decoded("Борис\r\n".encode(encoding)) == "Борис"


def test_utf8_from_a_pipe_is_understood_under_another_code_page(tmp_path):
    environment = ENVIRONMENT | {"CRESCENT_HOME": str(tmp_path), "PYTHONIOENCODING": "cp1251"}
    output = subprocess.check_output([BIN / "crescent", "solo", "1"], env=environment, input="помощь\r\n".encode())
    assert b"Draw the board again" in output


def test_a_lock_is_refused_only_while_another_holds_it(tmp_path):
    with (tmp_path / "lock").open("wb") as first, (tmp_path / "lock").open("rb") as second:
        assert try_to_lock(first) and not try_to_lock(second)
        first.close()
        assert try_to_lock(second)


async def test_a_signal_is_heard_in_a_loop_without_handlers_of_its_own(monkeypatch, request):
    def unsupported(*_arguments):
        raise NotImplementedError

    request.addfinalizer(lambda: signal.signal(signal.SIGWINCH, signal.SIG_DFL))
    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", unsupported)
    heard = asyncio.Event()
    on_signal(signal.SIGWINCH, heard.set)
    signal.raise_signal(signal.SIGWINCH)
    await asyncio.wait_for(heard.wait(), 10)


def test_the_server_starts_when_its_log_cannot_spell_the_data_folder(tmp_path):
    flags = ["--port", "0", "--data", tmp_path / "Борис", "--pool-size", "0", "--stop-with-stdin", "true"]
    environment = ENVIRONMENT | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([sys.executable, "-m", "crescent_server", *flags], env=environment, input=b"")
    assert b"Only this computer can connect" in output
