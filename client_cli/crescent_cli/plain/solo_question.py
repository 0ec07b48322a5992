"""Asking, line by line, before a new solo game takes the place of one that is under way."""

from crescent_cli.actions.asking import YES, is_attended
from crescent_cli.local.solo import has_game_under_way
from crescent_cli.options import _
from crescent_cli.plain.stdin import ask
from crescent_cli.text.layout import complain


async def may_begin_solo() -> bool:
    """A script's next line is a move and no answer, so a script is told where its game has gone."""
    if not has_game_under_way():
        return True
    if not is_attended():
        complain(_("The game that was under way is put away. To take it up again, run: crescent replay solo"))
        return True
    return (await ask(_("Give up the practice that you have under way?") + " (y/n)") or "").lower() in YES
