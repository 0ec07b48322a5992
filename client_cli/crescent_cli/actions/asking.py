"""Questions to the person, whether they are at a screen or on a line."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from crescent_cli.connection import Connection, ServerError
from crescent_cli.options import options
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

T = TypeVar("T")
R = TypeVar("R", bound=replies.Reply)
Agree = Callable[[str], Awaitable[bool]]
# Given a question, it returns what was typed, or None when nobody can answer.
Ask = Callable[[str], Awaitable[str | None]]
YES = ("y", "yes", "д", "да")


def is_attended() -> bool:
    """Whether a person would answer a question, and not the next line of a script."""
    return options.on_screen or sys.stdin.isatty()


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__(LocalCode.CANCELLED, "Nothing was changed.")


class Dialogue(Protocol):
    """A question that the person backs out of raises `Cancelled`."""

    async def text(self, question: str, suggested: str = "") -> str: ...

    async def choose(self, title: str, choices: Sequence[tuple[str, T]], intro: Sequence[str] = ()) -> T:
        """Nothing is chosen in advance."""

    async def agree(self, warning: str) -> bool: ...

    async def show(self, lines: Sequence[str], picture: Sequence[str] = ()) -> None: ...

    def tell(self, text: str) -> None: ...


async def number(dialogue: Dialogue, question: str) -> int:
    while not (answer := await dialogue.text(question)).isdecimal():
        continue
    return int(answer[:9])


async def send_if_agreed(connection: Connection, request: requests.Request[R], agree: Agree | None) -> R:
    """The server says what a request would destroy. With no `agree`, it is not asked."""
    if agree:
        try:
            return await connection.send(request.model_copy(update={"ask_first": True}))
        except ServerError as error:
            if error.code != Code.CONFIRM:
                raise
            if not await agree(error.text.render(options.lang)):
                raise Cancelled from None
    return await connection.send(request)
