"""A player's profile, from which they can be challenged."""

from crescent_cli.options import _
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import SCROLL_KEYS


class ProfileScreen(Page):
    def __init__(self, link: str, lines: list[str], *, is_own: bool) -> None:
        super().__init__()
        self._link, self._lines, self._is_own, self._row = link, lines, is_own, 0
        self.wants_challenge = False

    def draw(self, canvas: Canvas) -> None:
        canvas.put(1, 0, self._link, "title")
        canvas.lines(1, 1, self._lines[self._row :], end=canvas.height - 2)

    def actions(self) -> list[Action]:
        back = [Action("q", _("back"), self.leave), Action("escape", "", self.leave)]
        return back if self._is_own else [Action("c", _("challenge"), self._challenge), *back]

    def _challenge(self) -> None:
        self.wants_challenge = True
        self.leave()

    def other_key(self, key: str) -> None:
        self._row = max(0, min(self._row + SCROLL_KEYS.get(key, 0), len(self._lines) - 1))
