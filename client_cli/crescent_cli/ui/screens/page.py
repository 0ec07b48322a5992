"""What every screen shares: keys and clicks go to a question, a sheet or an action, and what went wrong is shown."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from crescent_cli.local import files
from crescent_cli.options import _
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.screens import footer
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.question import JOINERS, Question
from crescent_cli.ui.screens.sheet import CHOICE_KEYS, SCROLL_KEYS, Sheet
from crescent_cli.ui.screens.ticker import ticker
from crescent_cli.ui.text.layout import error_text
from crescent_shared.game.typed import latin_key
from crescent_shared.language import Refusal


@dataclass
class Called(Message):
    words: str


class Surface(Widget):
    def __init__(self, paint: Callable[[int, int], Canvas]) -> None:
        super().__init__()
        self._paint = paint

    def render_line(self, y: int) -> Strip:
        return Strip(self._paint(self.size.width, self.size.height).segments(y))


T = TypeVar("T")
LEAST_WIDTH, LEAST_HEIGHT = 80, 20
_SAME_AS = {"f1": "?", "ctrl+c": "q"}


class Page(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.notice_role = "", ""
        self._situation: object = None
        self._sheet: Sheet | None = None
        self._call = ""  # to a round that has opened elsewhere
        self._question: Question | None = None
        self.asker: asyncio.Task[object] | None = None  # of the latest dialogue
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

    def lasting_notice(self) -> str:
        """What a passing notice must not hide."""
        return ""

    def advises_on_a_move(self) -> bool:
        """Whether the standing notice is about the move being made, so that nothing may cover it."""
        return False

    def hear_of_rounds(self) -> None:
        """For a screen that follows no tournament: the player's round still finds them."""
        if files.setting("server"):
            self.run_worker(self._listen_for_calls())

    async def _listen_for_calls(self) -> None:
        # Slow to import, and solo often has no server.
        from crescent_cli.tournaments.actions.calls import listen_for_calls

        await listen_for_calls(self.note_call)

    def note_call(self, call: str) -> None:
        self._call = call
        if call:
            self.call_player(call)
        self.redraw()

    def call_player(self, call: str) -> None:
        """They may be in another window."""
        self.app.bell()
        self.post_message(Called(call))

    def needs_every_row(self) -> bool:
        """If so, a long notice covers the line of keys. Otherwise it grows upward."""
        return False

    def rows_of_keys(self) -> int:
        """The most that the footer may take."""
        return 1

    @property
    def sheet(self) -> Sheet | None:
        return self._sheet

    @sheet.setter
    def sheet(self, sheet: Sheet | None) -> None:
        """A late reply may bring one, and whoever waits for the last must not wait for ever."""
        if self._sheet:
            self._sheet.close(None)
        self._sheet = sheet

    @property
    def is_asking(self) -> bool:
        """Also between two questions of one dialogue."""
        if self._question:
            return True
        if self.sheet:
            return self.sheet.choice is not None
        return self.asker is not None and not self.asker.done()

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

    def on_mount(self) -> None:
        self.listen(notices.listeners, self._note_notice)
        self.set_interval(1, self._move_ticker_on)

    def _note_notice(self, _nothing: None) -> None:
        if notices.first():
            self.notice = ""  # a passing one would cover it until the next key
        self.redraw()

    def _move_ticker_on(self) -> None:
        if notices.first():
            self.redraw()

    def on_unmount(self) -> None:
        self._on_closing.close()

    def redraw(self) -> None:
        self._canvas = None
        self._surface.refresh()

    def tell(self, text: str, role: str = "") -> None:
        self.notice, self.notice_role = text, role
        self.redraw()

    def note_situation(self, situation: object) -> None:
        """When it changes, a passing notice gives way to the standing one, which tells of the change."""
        if situation != self._situation:
            self._situation, self.notice = situation, ""

    def do(self, action: Callable[[], object]) -> None:
        """Run it, in the background if it must wait. A refusal becomes a notice."""

        async def finish(pending: Awaitable[object]) -> None:
            try:
                await pending
            except (Refusal, OSError) as error:
                self.show_error(error)
            self.redraw()

        try:
            if isinstance(result := action(), Awaitable):
                self.run_worker(finish(result))
        except (Refusal, OSError) as error:
            self.show_error(error)
        self.redraw()

    def show_error(self, error: Refusal | OSError) -> None:
        text = error_text(error)
        if "\n" in text or cell_len(text) > 2 * self.size.width:
            self.sheet = Sheet("", [part for line in text.split("\n") for part in wrapped(line, self.size.width - 2)])
        else:
            self.tell(text, "bad")

    def ask(self, question: str, typed: str = "") -> asyncio.Future[str | None]:
        """The answer is None after Escape."""
        if self._question:
            self._question.close(cancelled=True)
        self._question = Question(question, typed)
        self.redraw()
        return self._question.answer

    def confirm(self, question: str, then: Callable[[], object]) -> None:
        self._confirming = Action("y", question, then)

    async def choose(
        self,
        title: str,
        choices: Sequence[tuple[str, T]],
        first: int = 0,
        intro: Sequence[str] = (),
        keys: str = CHOICE_KEYS,
    ) -> T | None:
        choice: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self.sheet = Sheet(title, [label for label, _value in choices], choice, first, intro=intro, keys=keys)
        self.redraw()
        return None if (index := await choice) is None else choices[index][1]

    async def read(self, sheet: Sheet) -> None:
        """Shows it, until the player closes it."""
        self.sheet = sheet
        self.redraw()
        await sheet.closed.wait()

    def painted(self, width: int, height: int) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = canvas = Canvas(width, height)
            if width < LEAST_WIDTH or height < LEAST_HEIGHT:
                canvas.lines(0, 0, wrapped(_("Make this window at least 80 by 24, or use --plain."), width))
                return canvas
            if self.sheet:
                self.sheet.draw(canvas, self.close_sheet)
            else:
                canvas.footer_top -= max(0, len(footer.notice_lines(self._notice_line(width)[0], width)) - 1)
                self.draw(canvas)
            self.draw_footer(canvas)
        return self._canvas

    def draw_footer(self, canvas: Canvas) -> None:
        text, role = self._notice_line(canvas.width)
        keys = [[]] if self.sheet else footer.laid_out(self.actions(), canvas.width, self.rows_of_keys())
        may_grow = not self.needs_every_row()
        if not footer.draw_notice(canvas, text, role, may_grow_upward=may_grow, rows_of_keys=len(keys)):
            return
        if self._question or (self.sheet and self.sheet.choice):
            footer.draw_hint(canvas, _("Enter: done. Esc: cancel."))
        elif self.sheet:
            footer.draw_hint(canvas, _("Arrows scroll. Any other key closes."))
        else:
            footer.draw_keys(canvas, keys)

    def _notice_line(self, width: int) -> tuple[str, str]:
        if self._confirming:
            return self._confirming.label + " " + _("y: yes; any other key: no"), "bad"
        if self._question:
            return self._question.shown(width), "title"
        if self.notice:
            return f"{self.notice} {self.lasting_notice()}".rstrip(), self.notice_role
        text, role = ("", "") if self.sheet else self.standing_notice()
        if role == "bad" or (self.advises_on_a_move() and not self.sheet):
            return text, role
        if self._call and not self.sheet:
            return self._call, "good"
        return (news, "title") if (news := ticker.showing(width - 2)) else (text, role)

    def close_sheet(self, chosen: int | None = None) -> None:
        if self.sheet:
            self.sheet.close(chosen)
        self._sheet = None

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        character = event.character if event.is_printable or event.character in JOINERS else None
        if self._question and character:
            self._question.add(character)
        elif self._question and event.key != "ctrl+c":
            self._key_in_question(self._question, event.key)
        else:
            self.press(latin_key(character) if character else _SAME_AS.get(event.key, event.key))
        self.redraw()

    def press(self, key: str) -> None:
        confirming, self._confirming, self.notice = self._confirming, None, ""
        if self._question:
            self._key_in_question(self._question, "escape")
        elif confirming:
            if key == "y":
                self.do(confirming.run)
        elif self.sheet and key in SCROLL_KEYS:
            self.sheet.scroll(key, self.size.height)
        elif self.sheet:
            self.close_sheet(self.sheet.chosen_by(key))
        elif action := next((action for action in self.actions() if action.key == key), None):
            self.do(action.run)
        else:
            self.do(partial(self.other_key, key))

    def _key_in_question(self, question: Question, key: str) -> None:
        if key in ("enter", "escape"):
            self._question = None
            question.close(cancelled=key == "escape")
        else:
            question.edit(key)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self._question:
            self._question.add(event.text.strip())
            self.redraw()
        else:
            self.do(partial(self.pasted, event.text))

    def pasted(self, text: str) -> None:
        """Text pasted while no question is open."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = self.painted(*self.size).at(event.screen_x, event.screen_y)
        self._confirming, self.notice = None, ""
        if isinstance(target, int):
            self.do(partial(self.place_clicked, target, event.button != 1))
        else:
            self.do(target or self.close_sheet)

    def place_clicked(self, place: int, other_button: bool) -> None:
        """A pile or a foundation was clicked."""

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by_wheel("down")

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_wheel("up")

    def _scroll_by_wheel(self, key: str) -> None:
        if self.sheet:
            self.sheet.scroll(key, self.size.height)
            self.redraw()
