"""Questions and answers, line by line. The questions go to standard error, which leaves a command's output clean."""

import sys
from collections.abc import Sequence
from typing import TypeVar

from crescent_cli.options import _, options
from crescent_cli.ui.actions.questions import YES, Cancelled
from crescent_cli.ui.plain.stdin import ask
from crescent_cli.ui.text.layout import complain, say

T = TypeVar("T")


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


async def agree_or_warn(warning: str) -> bool:
    """A script is warned, and goes on."""
    if at_terminal():
        return await LineDialogue().agree(warning)
    complain(warning)
    return True


class LineDialogue:
    async def text(self, question: str, suggested: str = "") -> str:
        if (answer := await ask(f"{question} [{suggested}]" if suggested else question)) is None:
            raise Cancelled
        return answer or suggested

    async def choose(self, title: str, choices: Sequence[tuple[str, T]], intro: Sequence[str] = ()) -> T:
        numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
        complain("\n".join([*intro, title, *(f"{number:>3}. {label}" for number, (label, _v) in numbered.items())]))
        while answer := await self.text(_("Its number; empty to cancel:")):
            if answer in numbered:
                return numbered[answer][1]
        raise Cancelled

    async def agree(self, warning: str) -> bool:
        complain(warning)
        return (await self.text(_("Go on? (y/n)"))).lower() in YES

    async def show(self, lines: Sequence[str], picture: Sequence[str] = ()) -> None:
        say(*lines, *picture if options.full_screen else ())

    def tell(self, text: str) -> None:
        say(text)
