"""Aids to seeing the table. They tell only what lies face up, so they are fair in a race."""

import re

from crescent_shared.game.cards import CARD_BY_NAME, NEIGHBOURS, SUIT_SYMBOLS, SUITS, is_hidden
from crescent_shared.game.places import FIRST_UP, PILES, foundations_of, next_card
from crescent_shared.game.position import Position
from crescent_shared.game.rules import Rules
from crescent_shared.game.typed import latin_key

_SPELLING = str.maketrans(SUIT_SYMBOLS, SUITS)


def piles_that_go_home(position: Position) -> list[int]:
    def goes_home(card: int | None) -> bool:
        if card is None or is_hidden(card):
            return False
        return any(next_card(place, position.foundations[place - FIRST_UP]) == card for place in foundations_of(card))

    return [pile for pile in PILES if goes_home(position.top(pile))]


def after_reshuffle(position: Position) -> Position:
    """Unlike a real one, it turns no card up."""
    return position._replace(piles=tuple(pile[1:] + pile[:1] for pile in position.piles))


def card_typed(text: str) -> int | None:
    """From `7h`, `10♥`, `T H` or `h7`."""
    name = re.sub(r"\s", "", latin_key(text)).upper().translate(_SPELLING).replace("10", "T")
    return next((card for card in map(CARD_BY_NAME.get, (name, name[::-1])) if card is not None and card < 52), None)


def with_neighbours(card: int, rules: Rules) -> tuple[int, ...]:
    """The card, and then those that it may lie on."""
    return card, *NEIGHBOURS[rules.wrap][card]
