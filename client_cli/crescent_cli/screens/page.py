"""What every screen shares: drawing, keys, a line for notices and questions, and a sheet to read or choose from.

Keys are handled here and now, never through focus or a pushed screen, so that typing ahead loses none.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from crescent_cli.options import _, options
from crescent_cli.screens.canvas import Canvas, wrapped
from crescent_shared.game.typed import latin_key
from crescent_shared.language import Refusal
from crescent_shared.names import plain_text

T = TypeVar("T")
SMALLEST = (80, 20)
LONGEST_ANSWER = 500
NOTICE_ROWS = 4
CHOICE_KEYS = "123456789abcdefghijklmnop"
_SCROLL = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15}
_KEY_NAMES = {"enter": "Enter", " ": "Space", "left": "←", "right": "→", "tab": "Tab"}


class Action(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]  # it may return something to await


@dataclass
class Question:
    text: str
    answer: "asyncio.Future[str | None]"
    typed: str = ""


@dataclass
class Sheet:
    title: str
    lines: Sequence[str]
    choice: "asyncio.Future[int | None] | None" = None
    row: int = 0  # the first shown, or the one chosen
    picture: Sequence[str] = ()


class Surface(Widget):
    def __init__(self, paint: Callable[[int, int], Canvas]) -> None:
        super().__init__()
        self._paint = paint

    def render_line(self, y: int) -> Strip:
        return Strip(self._paint(self.size.width, self.size.height).segments(y))


class Page(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.notice_role = "", ""
        self.sheet: Sheet | None = None
        self._question: Question | None = None
        self._confirming: Action | None = None
        self._canvas: Canvas | None = None
        self._on_closing = ExitStack()
        self._surface = Surface(self.painted)

    def draw(self, canvas: Canvas) -> None:
        """All but the last two rows."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """The most needed first: the footer shows as many as fit."""
        raise NotImplementedError

    def other_key(self, key: str) -> None:
        """A key that is no action's."""

    def standing_notice(self) -> tuple[str, str]:
        """What the notice line says when nothing has just happened."""
        return "", ""

    def needs_every_row(self) -> bool:
        """If so, a long notice covers the line of keys. Otherwise it grows upward."""
        return False

    def leave(self) -> None:
        if len(self.app.screen_stack) <= 2:
            self.app.exit()
        elif self.is_active:
            self.dismiss()

    def compose(self) -> ComposeResult:
        yield self._surface

    def listen(self, listeners: list[Callable[[T], None]], heard: Callable[[T], None]) -> None:
        """Until the screen closes. Textual's timers and screens work only inside its context variables."""
        context = copy_context()

        def in_context(message: T) -> None:
            context.copy().run(heard, message)

        listeners.append(in_context)
        self._on_closing.callback(listeners.remove, in_context)

    def on_unmount(self) -> None:
        self._on_closing.close()

    def redraw(self) -> None:
        self._canvas = None
        self._surface.refresh()

    def tell(self, text: str, role: str = "") -> None:
        self.notice, self.notice_role = text, role
        self.redraw()

    def do(self, action: Callable[[], object]) -> None:
        """Run it, in the background if it must wait. A refusal becomes a notice."""

        async def finish(pending: Awaitable[object]) -> None:
            try:
                await pending
            except (Refusal, OSError) as error:
                self._explain(error)
            self.redraw()

        try:
            if isinstance(result := action(), Awaitable):
                self.run_worker(finish(result))
        except (Refusal, OSError) as error:
            self._explain(error)
        self.redraw()

    def _explain(self, error: Refusal | OSError) -> None:
        text = error.text.render(options.lang) if isinstance(error, Refusal) else f"{error.filename}: {error.strerror}"
        if "\n" in text or cell_len(text) > 2 * self.size.width:
            self.sheet = Sheet("", [part for line in text.split("\n") for part in wrapped(line, self.size.width - 2)])
        else:
            self.tell(text, "bad")

    def ask(self, question: str, typed: str = "") -> "asyncio.Future[str | None]":
        """The answer is None after Escape."""
        self._question = Question(question, asyncio.get_running_loop().create_future(), typed)
        self.redraw()
        return self._question.answer

    def confirm(self, question: str, then: Callable[[], object]) -> None:
        self._confirming = Action("y", question, then)

    async def choose(self, title: str, choices: Sequence[tuple[str, T]]) -> T | None:
        choice: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self.sheet = Sheet(title, [label for label, _value in choices], choice)
        self.redraw()
        return None if (index := await choice) is None else choices[index][1]

    def painted(self, width: int, height: int) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = canvas = Canvas(width, height)
            if width < SMALLEST[0] or height < SMALLEST[1]:
                canvas.lines(0, 0, wrapped(_("Make this window at least 80 by 24, or use --plain."), width))
                return canvas
            self._draw_sheet(canvas, self.sheet) if self.sheet else self.draw(canvas)
            self._draw_bottom(canvas)
        return self._canvas

    def _draw_sheet(self, canvas: Canvas, sheet: Sheet) -> None:
        canvas.put(1, 0, sheet.title, "title")
        rows = canvas.height - 3
        first = max(0, sheet.row - rows + 1) if sheet.choice else sheet.row
        for index, line in list(enumerate(sheet.lines))[first : first + rows]:
            if sheet.choice:
                text = f" {CHOICE_KEYS[index : index + 1]:1}  {line} "
                canvas.put(
                    1, index - first + 1, text, "chosen" * (index == sheet.row), click=partial(self._close_sheet, index)
                )
            else:
                canvas.put(1, index - first + 1, line)
        canvas.lines(1, len(sheet.lines) + 1, sheet.picture, "qr")

    def _draw_bottom(self, canvas: Canvas) -> None:
        y = canvas.height - 2
        text, role = (
            (self.notice, self.notice_role) if self.notice else ("", "") if self.sheet else self.standing_notice()
        )
        if self._confirming:
            text, role = self._confirming.label + " " + _("y: yes; any other key: no"), "bad"
        elif question := self._question:
            text, role = f"{question.text} {question.typed[-canvas.width // 2 :]}_", "title"
        lines = wrapped(text, canvas.width - 2)
        if len(lines) > 1 and self.needs_every_row():
            canvas.lines(1, y, lines[:2], role)
            return
        top = y + 1 - len(lines[:NOTICE_ROWS])
        canvas.fill(0, top, canvas.width, y - top, "")
        canvas.lines(1, top, lines[:NOTICE_ROWS], role)
        if self._question or self.sheet:
            hint = (
                _("Enter: done. Esc: cancel.")
                if self._question or (self.sheet and self.sheet.choice)
                else _("Arrows scroll. Any other key closes.")
            )
            canvas.put(1, y + 1, hint, "dim")
            return
        x = 1
        for action in self.actions():
            name = _KEY_NAMES.get(action.key, action.key)
            if action.label and x + cell_len(name + action.label) + 1 <= canvas.width:
                end = canvas.put(canvas.put(x, y + 1, name, "key"), y + 1, " " + action.label)
                canvas.spot(x, y + 1, end - x, 1, action.run)
                x = end + 2

    def _close_sheet(self, index: int | None = None) -> None:
        sheet, self.sheet = self.sheet, None
        if sheet and sheet.choice and not sheet.choice.done():
            sheet.choice.set_result(index)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        character = event.character if event.is_printable else None
        if self._question and event.key != "ctrl+c":
            self._type(self._question, character or "", event.key)
        else:
            self.press(latin_key(character) if character else {"f1": "?", "ctrl+c": "q"}.get(event.key, event.key))
        self.redraw()

    def press(self, key: str) -> None:
        confirming, self._confirming, self.notice = self._confirming, None, ""
        if self._question:
            self._type(self._question, "", "escape")
        elif confirming:
            if key == "y":
                self.do(confirming.run)
        elif sheet := self.sheet:
            self._key_on_sheet(sheet, key)
        elif action := next((action for action in self.actions() if action.key == key), None):
            self.do(action.run)
        else:
            self.do(partial(self.other_key, key))

    def _key_on_sheet(self, sheet: Sheet, key: str) -> None:
        if key in _SCROLL:
            last = len(sheet.lines) - (1 if sheet.choice else self.size.height - 3)
            sheet.row = max(0, min(last, sheet.row + _SCROLL[key]))
        elif len(key) == 1 and key in CHOICE_KEYS[: len(sheet.lines)]:
            self._close_sheet(CHOICE_KEYS.index(key))
        else:
            self._close_sheet(sheet.row if key == "enter" and sheet.lines else None)

    def _type(self, question: Question, text: str, key: str = "") -> None:
        if key in ("enter", "escape"):
            self._question = None
            if not question.answer.done():
                question.answer.set_result(question.typed.strip() if key == "enter" else None)
        kept = {"backspace": question.typed[:-1], "ctrl+u": ""}.get(key, question.typed)
        question.typed = (kept + plain_text(text))[:LONGEST_ANSWER]

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self._question:
            self._type(self._question, event.text.strip())
        self.do(partial(self.pasted, "" if self._question else event.text))

    def pasted(self, text: str) -> None:
        """Text pasted while no question is open."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = self.painted(*self.size).at(event.screen_x, event.screen_y)
        self._confirming, self.notice = None, ""
        if isinstance(target, int):
            self.do(partial(self.place_clicked, target, event.button != 1))
        else:
            self.do(target or self._close_sheet)

    def place_clicked(self, place: int, other_button: bool) -> None:
        """A pile or a foundation was clicked."""

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by_wheel("down")

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_wheel("up")

    def _scroll_by_wheel(self, key: str) -> None:
        if self.sheet:
            self._key_on_sheet(self.sheet, key)
            self.redraw()
