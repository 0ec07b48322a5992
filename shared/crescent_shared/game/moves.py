"""Which card moves are legal, and what they do to a position."""

from collections.abc import Iterator

from crescent_shared.codes import Illegal
from crescent_shared.game.cards import NEIGHBOURS, card_label, is_hidden
from crescent_shared.game.places import (
    FIRST_UP,
    FOUNDATIONS,
    PILES,
    PLACES,
    first_card,
    foundations_of,
    next_card,
)
from crescent_shared.game.position import Position, turn_up_top
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal


def card_moves(position: Position, rules: Rules) -> Iterator[tuple[int, int]]:
    """Every legal (source, target)."""
    neighbours = NEIGHBOURS[rules.wrap]
    takers: dict[int | None, list[int]] = {}  # by card: the places that would take it
    for place, pile in zip(PILES, position.piles, strict=True):
        if pile:
            for card in neighbours[pile[-1]]:
                takers.setdefault(card, []).append(place)
    for place, top in zip(FOUNDATIONS, position.foundations, strict=True):
        takers.setdefault(next_card(place, top), []).append(place)
    for source, pile in enumerate(position.piles):
        if pile:
            for target in takers.get(pile[-1], ()):
                yield source, target
    for source, top in zip(FOUNDATIONS, position.foundations, strict=True):
        if top == first_card(source):
            continue
        for target in takers.get(top, ()):
            allowed = rules.take_back if target < FIRST_UP else rules.transfer
            if allowed:
                yield source, target


def movable_card(position: Position, source: int) -> int:
    """The card that would leave `source`, or a refusal if none can."""
    card = position.top(source)
    if card is None:
        raise Refusal(Illegal.EMPTY_SOURCE, "Pile {pile} is empty.", pile=PLACES[source])
    if is_hidden(card):
        raise Refusal(Illegal.UNSEEN_CARD, "The card on pile {pile} has not been shown yet.", pile=PLACES[source])
    if source >= FIRST_UP and card == first_card(source):
        raise Refusal(Illegal.FIRST_CARD, "{card} began its foundation and never leaves it.", card=card_label(card))
    return card


def check_card_move(position: Position, rules: Rules, source: int, target: int) -> None:
    """Raise a refusal that tells the player why the move is illegal, if it is."""
    card = movable_card(position, source)
    if source == target:
        raise Refusal(Illegal.SAME_PLACE, "{card} is already there.", card=card_label(card))
    if target >= FIRST_UP:
        if source >= FIRST_UP and not rules.transfer:
            raise Refusal(Illegal.NO_TRANSFER, "Under these rules a card cannot cross to the other foundation.")
        _check_foundation(card, target, position.foundations[target - FIRST_UP])
        return
    if source >= FIRST_UP and not rules.take_back:
        raise Refusal(Illegal.NO_TAKE_BACK, "Under these rules a card cannot be taken back from a foundation.")
    top = position.top(target)
    if top is None:
        raise Refusal(Illegal.EMPTY_TARGET, "An empty pile stays empty.")
    fits = NEIGHBOURS[rules.wrap][card]
    if top not in fits:
        label, first, last = card_label(card), card_label(fits[0]), card_label(fits[-1])
        if len(fits) == 1:
            raise Refusal(Illegal.NOT_NEIGHBOUR, "{card} goes only on {first}.", card=label, first=first)
        raise Refusal(Illegal.NOT_NEIGHBOUR, "{card} goes on {first} or {last}.", card=label, first=first, last=last)


def _check_foundation(card: int, foundation: int, top: int) -> None:
    wanted = next_card(foundation, top)
    if wanted == card:
        return
    if foundation not in foundations_of(card):
        raise Refusal(Illegal.WRONG_SUIT, "{card} goes only to a foundation of its own suit.", card=card_label(card))
    if wanted is None:
        raise Refusal(Illegal.FOUNDATION_COMPLETE, "That foundation is complete.")
    raise Refusal(
        Illegal.NOT_NEXT,
        "That foundation takes {wanted} next, not {card}.",
        wanted=card_label(wanted),
        card=card_label(card),
    )


def move_card(position: Position, source: int, target: int) -> Position:
    """The position after a move that is known to be legal."""
    piles, foundations = list(position.piles), bytearray(position.foundations)
    if source < FIRST_UP:
        card = piles[source][-1]
        piles[source] = turn_up_top(piles[source][:-1])
    else:
        card = foundations[source - FIRST_UP]
        foundations[source - FIRST_UP] += -1 if card > first_card(source) else 1
    if target < FIRST_UP:
        piles[target] += bytes([card])
    else:
        foundations[target - FIRST_UP] = card
    return Position(tuple(piles), bytes(foundations), position.reshuffles)


def reshuffle(position: Position) -> Position:
    piles = tuple(turn_up_top(pile[1:] + pile[:1]) for pile in position.piles)
    return Position(piles, position.foundations, position.reshuffles - 1)
