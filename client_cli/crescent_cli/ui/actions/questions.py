"""Questions to the person, whether they are at a screen or on a line. Solo asks too, so it imports no connection."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from crescent_cli.options import options
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal

T = TypeVar("T")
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
