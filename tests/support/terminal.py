"""A real terminal, by way of tmux."""

import html
import os
import re
import shlex
import subprocess

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from crescent_cli.table.screens.keys import keys_for
from tests.support.programs import BIN, ENVIRONMENT, eventually, need


def keystrokes(moves):
    return "".join("r " if move == "*" else keys_for(move).replace(" ", "") for move in moves)


class Terminal:
    def __init__(self, home, *arguments, size=(80, 24), **variables):
        self._tmux = [need("tmux"), "-u", "-f", os.devnull, "-L", f"crescent-{os.urandom(6).hex()}"]
        self._environment = ENVIRONMENT | {"CRESCENT_HOME": str(home), "COLORTERM": "truecolor"} | variables
        command = shlex.join(map(str, [BIN / "crescent", *arguments]))
        self.tmux("new-session", "-d", "-x", size[0], "-y", size[1], f'{command}; echo "exit status $?"; sleep 600')

    def tmux(self, *arguments, input=None):
        command = [*self._tmux, *map(str, arguments)]
        return subprocess.run(
            command, env=self._environment, input=input, capture_output=True, text=True, check=True
        ).stdout

    @property
    def text(self):
        return self.tmux("capture-pane", "-p")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        """All in one write, as a very fast typist or a terminal without bracketed paste would send it."""
        self.paste(text, bracketed=False)

    def paste(self, text, bracketed=True):
        self.tmux("load-buffer", "-", input=text)
        self.tmux("paste-buffer", *["-p"] * bracketed)

    async def see(self, pattern, seconds=60):
        try:
            return await eventually(lambda: re.search(pattern, self.text), seconds)
        except TimeoutError:
            pytest.fail(f"{pattern!r} never came:\n{self.text}")

    def html(self, background="#101418", ink="#e6e6e6"):
        """The screen with its colours, a box for each cell."""
        console, rows = Console(), []
        for line in Text.from_ansi(self.tmux("capture-pane", "-p", "-e", "-N")).split("\n"):
            cells = []
            for text, style, _ in line.render(console):
                fore = style.color.get_truecolor().hex if style and style.color and not style.color.is_default else ink
                back = (
                    style.bgcolor.get_truecolor().hex
                    if style and style.bgcolor and not style.bgcolor.is_default
                    else background
                )
                fore, back = (back, fore) if style and style.reverse else (fore, back)
                look = (
                    f"color:{fore};background:{back}"
                    + ";font-weight:bold" * bool(style and style.bold)
                    + ";opacity:.65" * bool(style and style.dim)
                )
                cells += [f'<i style="width:{10 * cell_len(c)}px;{look}">{html.escape(c)}</i>' for c in text]
            rows.append("<p>" + "".join(cells))
        css = "p{margin:0;height:19px;display:flex}"
        css += "i{font:16px/19px 'DejaVu Sans Mono',monospace;flex:none;overflow:hidden}"
        box = f'<div id="screen" style="display:inline-block;padding:10px;background:{background}">'
        return f"<style>{css}</style>{box}{''.join(rows)}</div>"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        text = self.text
        self.tmux("kill-server")
        assert "Traceback" not in text, text
