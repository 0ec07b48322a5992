"""Where every card lies."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from crescent_shared.game.cards import CARD_BY_NAME, FACE_DOWN, card_name, is_hidden
from crescent_shared.game.places import FIRST_UP, FOUNDATIONS, PLACES, first_card

ALL_HOME = 96
FIRST_CARDS = bytes(first_card(foundation) for foundation in FOUNDATIONS)


def pile_text(pile: bytes) -> str:
    return " ".join(map(card_name, pile))


def turn_up_top(pile: bytes) -> bytes:
    if pile and pile[-1] & FACE_DOWN:
        return pile[:-1] + bytes([pile[-1] & ~FACE_DOWN])
    return pile


class Position(NamedTuple):
    piles: tuple[bytes, ...]  # bottom card first
    foundations: bytes  # top cards
    reshuffles: int

    @property
    def home(self) -> int:
        return ALL_HOME - sum(map(len, self.piles))

    @property
    def has_hidden_cards(self) -> bool:
        return any(is_hidden(card) for pile in self.piles for card in pile)

    def top(self, place: int) -> int | None:
        if place >= FIRST_UP:
            return self.foundations[place - FIRST_UP]
        pile = self.piles[place]
        return pile[-1] if pile else None

    def face_up(self) -> "Position":
        return self._replace(piles=tuple(bytes(card & ~FACE_DOWN for card in pile) for pile in self.piles))

    def to_json(self) -> dict[str, Any]:
        """The position as its player may see it: face-down cards are `??`."""
        return {
            "piles": [pile_text(pile) for pile in self.piles],
            "foundations": dict(zip(PLACES[FIRST_UP:], map(card_name, self.foundations), strict=True)),
            "reshuffles": self.reshuffles,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Position":
        """The inverse of `to_json`, whose output it trusts."""
        return cls(
            tuple(turn_up_top(bytes(CARD_BY_NAME[name] for name in pile.split())) for pile in data["piles"]),
            bytes(CARD_BY_NAME[data["foundations"][place]] for place in PLACES[FIRST_UP:]),
            data["reshuffles"],
        )
