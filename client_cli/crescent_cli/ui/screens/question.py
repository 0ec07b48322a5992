"""A question on the notice line, and the answer while it is typed."""

import asyncio

from crescent_shared.names.joiners import JOINER, NON_JOINER
from crescent_shared.names.typed import plain_text

LONGEST_ANSWER = 500
JOINERS = (JOINER, NON_JOINER)


class Question:
    def __init__(self, text: str, typed: str = "") -> None:
        self._text, self._typed = text, typed
        self.answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    def shown(self, width: int) -> str:
        """With the end of a long answer, where the typing is."""
        return f"{self._text} {self._typed[-width // 2 :]}_"

    def add(self, text: str) -> None:
        """A joiner that is typed on its own has no neighbours yet to show that it is needed."""
        self._typed = (self._typed + (text if text in JOINERS else plain_text(text)))[:LONGEST_ANSWER]

    def edit(self, key: str) -> None:
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "ctrl+u":
            self._typed = ""

    def close(self, *, cancelled: bool) -> None:
        if not self.answer.done():
            self.answer.set_result(None if cancelled else plain_text(self._typed).strip())
