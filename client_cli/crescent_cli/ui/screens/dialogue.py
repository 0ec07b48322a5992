"""Questions and answers on a page."""

from asyncio import current_task
from collections.abc import Sequence
from typing import TypeVar

from crescent_cli.options import _
from crescent_cli.ui.actions.questions import Cancelled
from crescent_cli.ui.screens.canvas import paragraphs
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import CHOICE_KEYS, NO_ROW, Sheet

T = TypeVar("T")


class PageDialogue:
    def __init__(self, page: Page) -> None:
        self._page = page

    def _fitted(self, lines: Sequence[str]) -> list[str]:
        return paragraphs(lines, self._page.size.width - 2)

    async def text(self, question: str, suggested: str = "") -> str:
        self._page.asker = current_task()
        if (answer := await self._page.ask(question, suggested)) is None:
            raise Cancelled
        return answer

    async def choose(
        self, title: str, choices: Sequence[tuple[str, T]], intro: Sequence[str] = (), keys: str = CHOICE_KEYS
    ) -> T:
        self._page.asker = current_task()
        if (chosen := await self._page.choose(title, choices, NO_ROW, self._fitted(intro), keys)) is None:
            raise Cancelled
        return chosen

    async def agree(self, warning: str) -> bool:
        choices = [(_("No, change nothing"), False), (_("Yes, go on"), True)]
        return await self.choose(_("Go on?"), choices, [warning], keys="ny")  # as every other yes or no

    async def show(self, lines: Sequence[str], picture: Sequence[str] = ()) -> None:
        await self._page.read(Sheet("", self._fitted(lines), picture=picture))

    def tell(self, text: str) -> None:
        self._page.tell(text, "good")
