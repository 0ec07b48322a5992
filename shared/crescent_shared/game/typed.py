"""Moves as people type them."""

import re

from crescent_shared.codes import Code, Illegal, LocalCode
from crescent_shared.game.cards import SUIT_SYMBOLS, SUITS, card_label, is_hidden, suit_of
from crescent_shared.game.moves import movable_card
from crescent_shared.game.places import ENDS, MOVES, PLACES, RESHUFFLE, UNDO, foundations_of
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal

# A Russian layout types these on the keys that carry the Latin letters.
_LATIN_KEYS = str.maketrans("йцукенгшщзфывапролдячсмитьхъ", "qwertyuiopasdfghjklzxcvbnm[]")
_SIGNS = str.maketrans(SUIT_SYMBOLS + "−–—→", SUITS.lower() + "--->")
_PLACE = "[a-p]|[+-][cdhs]"
_MOVE = re.compile(rf"({_PLACE})(?:(?:\s*(?:-?>|,)\s*|\s+to\s+|\s*)({_PLACE}|[+-]))?")
_DASHED = re.compile(r"([a-p])\s*-\s*([a-p])")


def latin_key(text: str) -> str:
    """What was typed, whatever the Caps Lock and the keyboard layout."""
    return text.lower().translate(_LATIN_KEYS)


def _place(text: str) -> int:
    return PLACES.index(text if len(text) == 1 else text.upper())


def respell(text: str) -> str:
    """The stored spelling of a complete move in any case or spacing. Anything else is returned as it is."""
    lowered = text.strip().lower().translate(_SIGNS)
    if lowered in (RESHUFFLE, UNDO):
        return lowered
    match = _MOVE.fullmatch(lowered) if len(lowered) < 32 else None
    if match and match[2] and match[2] not in "+-":
        return MOVES[_place(match[1])][_place(match[2])]
    return text


def home_move(game: Game, source: int) -> str:
    """The move that sends a card home. Where both foundations take it, the player must choose."""
    card = movable_card(game.position, source)
    moves = [MOVES[source][target] for target in foundations_of(card)]
    fitting = [move for move in game.legal_moves() if move in moves]
    if len(fitting) == 2:
        raise Refusal(
            LocalCode.CHOOSE_FOUNDATION,
            "{card} fits both foundations: choose up (+) or down (-).",
            card=card_label(card),
        )
    if not fitting:
        raise Refusal(Illegal.NOT_NEXT, "Neither foundation takes {card} now.", card=card_label(card))
    return fitting[0]


def read_move(text: str, game: Game) -> str:
    """Read `a k`, `AK`, `a>k`, `a-k`, `a+` (up), `a-` (down) or `a` (home). The move may still be illegal."""
    typed = latin_key(" ".join(text.split())).translate(_SIGNS)
    if dashed := _DASHED.fullmatch(typed):
        return _read_dashed(game, dashed[1], dashed[2])
    match = _MOVE.fullmatch(typed)
    if match and not match[2]:
        return home_move(game, _place(match[1]))
    if match and match[2] in "+-":
        source = _place(match[1])
        up, down = foundations_of(movable_card(game.position, source))
        return MOVES[source][up if match[2] == "+" else down]
    move = respell(typed)
    return move if move in ENDS or move in (RESHUFFLE, UNDO) else text.strip()


def _read_dashed(game: Game, source: str, letter: str) -> str:
    """In `a-h` the dash may point to pile h, or be part of the foundation -H."""
    to_pile, to_foundation = f"{source}>{letter}", f"{source}>-{letter.upper()}"
    legal = game.legal_moves()
    if to_pile in legal and to_foundation in legal:
        raise Refusal(
            Code.AMBIGUOUS,
            "That could be {first} or {last}: type one of them.",
            first=to_pile,
            last=to_foundation,
        )
    card = game.position.top(_place(source))
    own_suit = card is not None and not is_hidden(card) and SUITS[suit_of(card)] == letter.upper()
    return to_foundation if own_suit and to_pile not in legal else to_pile
