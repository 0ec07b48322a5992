"""Notices on a screen. Each stays long enough to be read, whatever keys are pressed and whichever screen is up."""

from time import monotonic

from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.screens.canvas import wrapped

ROWS = 2  # what the notice line has even beside a table
READ_SECONDS = 12


class Ticker:
    def __init__(self) -> None:
        self._text, self._since = "", 0.0

    def showing(self, width: int) -> str:
        """A long notice is shown a part at a time."""
        if (text := notices.first()) != self._text:
            self._text, self._since = text, monotonic()
        if not text:
            return ""
        first = ROWS * int((monotonic() - self._since) / READ_SECONDS)
        if part := wrapped(text, width)[first : first + ROWS]:
            return " ".join(part)
        notices.note_seen(text)
        return self.showing(width)

    def close(self) -> None:
        """What was on the screen is not printed again after it."""
        notices.note_seen(self._text)
        self._text = ""


ticker = Ticker()
