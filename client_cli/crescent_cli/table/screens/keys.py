"""From keys and clicks to moves. Pure: the screen only feeds it and acts on what it returns."""

from crescent_shared.codes import LocalCode
from crescent_shared.game.cards import SUITS, suit_of
from crescent_shared.game.moves import movable_card
from crescent_shared.game.places import ENDS, FIRST_DOWN, FIRST_UP, MOVES, RESHUFFLE, UNDO
from crescent_shared.game.referee import Game
from crescent_shared.game.typed import home_move
from crescent_shared.language import Refusal

PLACE_KEYS = "abcdefghijklmnop12345678"
CONFIRM = (" ", "enter")
_SIGNS = {"+": FIRST_UP, "=": FIRST_UP, "up": FIRST_UP, "-": FIRST_DOWN, "down": FIRST_DOWN}


class MoveKeys:
    """Two keys make a move. Written moves (`c>+H`) also work key by key, for terminals that paste that way."""

    def __init__(self) -> None:
        self.picked: int | None = None
        self.reshuffling = False  # it takes a second, different key, so a held key spends nothing
        self._written = False  # after `>`, a sign is followed by its suit
        self._sign: int | None = None

    def reset(self) -> None:
        self.picked, self.reshuffling, self._written, self._sign = None, False, False, None

    def targets(self, game: Game) -> set[int]:
        ends = (ENDS[move] for move in game.legal_moves() if move in ENDS) if self.picked is not None else ()
        return {target for source, target in ends if source == self.picked}

    def feed(self, key: str, game: Game) -> str | None:
        """The move that this key completes, if any. It may be illegal: the referee says why."""
        sign, self._sign = self._sign, None
        reshuffling, self.reshuffling = self.reshuffling, False
        if sign is not None and len(key) == 1 and key.upper() in SUITS:
            return self.touch(sign + SUITS.index(key.upper()), game)
        if len(key) == 1 and key in PLACE_KEYS:
            return self.touch(PLACE_KEYS.index(key), game)
        if key == ">":
            self._written = True
        elif key in _SIGNS and (self.picked is None or self._written):
            self._sign = _SIGNS[key] if key in "+-" else None
        elif key in _SIGNS and self.picked is not None:
            card = movable_card(game.position, self.picked)
            return self.touch(_SIGNS[key] + suit_of(card), game)
        elif key in CONFIRM and reshuffling:
            return RESHUFFLE
        elif key in CONFIRM:
            return None if self.picked is None else self.send_home(self.picked, game)
        else:
            self.reset()
            self.reshuffling = key in ("r", RESHUFFLE)
            return UNDO if key == "u" else None
        return None

    def touch(self, place: int, game: Game) -> str | None:
        source = self.picked
        self.reset()
        if source is None:
            movable_card(game.position, place)
            self.picked = place
        return MOVES[source][place] if source is not None and source != place else None

    def send_home(self, place: int, game: Game) -> str:
        self.reset()
        try:
            return home_move(game, place)
        except Refusal as refusal:
            if refusal.code == LocalCode.CHOOSE_FOUNDATION:
                self.picked = place
            raise


def key_of(place: int) -> str:
    return PLACE_KEYS[place]


def keys_for(move: str) -> str:
    """How to type a move, for hints."""
    return " ".join(map(key_of, ENDS[move])) if move in ENDS else {RESHUFFLE: "r Enter", UNDO: "u"}[move]
