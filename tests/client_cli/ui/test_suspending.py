"""Ctrl+Z, in a real terminal."""

import shlex

from tests.support.programs import BIN, eventually
from tests.support.terminal import Terminal


async def test_ctrl_z_stops_the_whole_job_and_fg_brings_the_screen_back(tmp_path):
    with Terminal(tmp_path, "--version") as terminal:
        terminal.tmux("new-window", "bash --norc")
        launcher = shlex.join(["sh", "-c", f"{shlex.quote(str(BIN / 'crescent'))} learn; true"])
        terminal.type(f"{launcher}\n")
        await terminal.see("1/13")
        terminal.press("C-z")
        await terminal.see("Stopped")
        terminal.type("fg\n")
        await terminal.see("1/13")
        terminal.type("d3")
        await terminal.see("2/13")


async def test_ctrl_z_does_not_freeze_a_terminal_that_has_no_shell_to_return_to(tmp_path):
    with Terminal(tmp_path, "learn") as terminal:
        await terminal.see("1/13")
        terminal.press("C-z")
        # Keys that come while the screen is away are dropped.
        await eventually(lambda: terminal.press("u", "d", "3") or "2/13" in terminal.text)
