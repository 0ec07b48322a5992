"""Asking, on a screen, before a new solo game takes the place of one that is under way."""

from collections.abc import Callable

from crescent_cli.local.solo import has_game_under_way
from crescent_cli.options import _
from crescent_cli.screens.page import Page


def begin_if_agreed(page: Page, begin: Callable[[], object]) -> None:
    if has_game_under_way():
        page.confirm(_("Give up the practice that you have under way?"), begin)
    else:
        page.do(begin)
