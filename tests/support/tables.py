"""Positions written by hand."""

from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules

FIRST = {"+C": "AC", "+D": "AD", "+H": "AH", "+S": "AS", "-C": "KC", "-D": "KD", "-H": "KH", "-S": "KS"}


def table(*piles, tops=None, **rules):
    """A game with only the cards that matter."""
    rules = Rules(**rules)
    piles = [*piles, *[""] * (16 - len(piles))]
    return Game(
        rules, Position.from_json({"piles": piles, "foundations": FIRST | (tops or {}), "reshuffles": rules.reshuffles})
    )
