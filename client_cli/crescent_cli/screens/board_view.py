"""Drawing the table: sixteen piles hang in an arch over the eight foundations."""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

from crescent_cli.options import _, options
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.keys import key_of
from crescent_shared.game.cards import card_label, card_name, is_hidden, suit_of
from crescent_shared.game.places import FIRST_DOWN, FIRST_UP, FOUNDATIONS, PILES
from crescent_shared.game.position import Position

ROWS_FOR_A_PILE = 13  # with its letter; two buried cards share a row when they must
OVER_FOUNDATIONS = range(4, 12)


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def _face(card: int, *, short: bool = False) -> str:
    """Without colour, suits are letters: a club and a spade are too alike."""
    if not options.colour or options.ascii:
        return card_name(card)
    return card_label(card).replace("10", "T") if short else card_label(card)


def _roles(card: int, kind: str) -> str:
    return "back" if is_hidden(card) else f"{kind} suit{suit_of(card)}"


class BoardView:
    def __init__(self, canvas: Canvas, area: Area, picked: int | None = None, targets: Collection[int] = ()) -> None:
        self._canvas, self._area, self._picked, self._targets = canvas, area, picked, targets
        self._pile_width = max(5, min(9, area.width // 16))
        self._card_width = self._pile_width - (2 if self._pile_width > 7 else 1)
        self._left = area.x + max(0, area.width - 16 * self._pile_width + 1) // 2
        self._extra_rows = 2 if area.height >= 32 and options.colour else 0  # of a top card

    def draw(self, position: Position) -> None:
        area, extra = self._area, self._extra_rows
        self._canvas.fill(*area, "felt")
        top = area.y + max(0, area.height - 34) // 2 + (1 if area.height > 22 else 0)
        bottom = area.y + area.height
        drop = max(0, min(12, bottom - top - ROWS_FOR_A_PILE - extra))
        foundations = min(bottom - 4 - 2 * extra, top + max(ROWS_FOR_A_PILE + 1, drop + 5) + extra)
        for pile in PILES:
            curve = 1 - sqrt(1 - ((pile - 7.5) / 8.2) ** 2)
            y = top + round(drop * curve / 0.596)
            floor = foundations if pile in OVER_FOUNDATIONS else bottom
            self._pile(pile, position.piles[pile], y, floor - y - 1)
        for foundation in FOUNDATIONS:
            self._foundation(foundation, position.foundations[foundation - FIRST_UP], foundations)

    def _state(self, place: int) -> str:
        if place == self._picked:
            return "picked"
        return "target" if place in self._targets else ""

    def _top_card(self, x: int, y: int, card: int, place: int) -> None:
        roles, face = _roles(card, f"top {self._state(place)}"), _face(card)
        self._canvas.fill(x, y, self._card_width, 1 + self._extra_rows, roles)
        self._canvas.put(x, y, f"{face:>3}" if options.colour and not options.ascii else f"[{face}]", roles)
        if self._extra_rows and not is_hidden(card):
            self._canvas.put(x + self._card_width - len(face), y + self._extra_rows, face, roles)

    def _label(self, place: int) -> tuple[str, str]:
        state = self._state(place)
        before, after = {"picked": ("(", ")"), "target": (">", "<"), "": (" ", " ")}[state]
        return before + key_of(place) + after, state or "letter"

    def _pile(self, place: int, cards: bytes, y: int, rows: int) -> None:
        canvas, x, first = self._canvas, self._left + place * self._pile_width, y
        for index, row in enumerate(buried_rows(cards[:-1], rows - 1 - self._extra_rows)):
            if isinstance(row, int):
                canvas.put(x, y, f"+{row}", "buried suit3", width=self._card_width)
            elif len(row) == 2:
                canvas.fill(x, y, self._card_width, 1, "buried")
                canvas.put(x, y, _face(row[0], short=True), _roles(row[0], "buried"))
                canvas.put(x + self._card_width - 2, y, _face(row[1], short=True), _roles(row[1], "buried"))
            else:
                text, kind = (f"{_face(row[0]):>3}*", "bottom") if index == 0 else (f"{_face(row[0]):>3}", "buried")
                canvas.put(x, y, text, _roles(row[0], kind), width=self._card_width)
            y += 1
        if cards:
            self._top_card(x, y, cards[-1], place)
            y += self._extra_rows
        else:
            canvas.put(x, y, " ··", "felt")
        canvas.put(x + (self._card_width - 3) // 2, y + 1, *self._label(place))
        canvas.spot(x, first, self._pile_width, y + 2 - first, place)

    def _foundation(self, place: int, card: int, first_row: int) -> None:
        down, step = place >= FIRST_DOWN, self._card_width + 4
        left = self._left + 8 * self._pile_width - 2 * step + 2
        x = left + place % 4 * step
        y = first_row if self._extra_rows else first_row + 1
        if down:
            y += 2 + self._extra_rows
        if place % 4 == 0:
            self._canvas.put(left - 5, y, f"{_('down') if down else _('up'):>5}", "felt")
        label, roles = self._label(place)
        self._canvas.put(x, y, label[:2] + ("↓" if down else "↑"), roles)
        self._top_card(x + 3, y, card, place)
        self._canvas.spot(x, y, step, 1 + self._extra_rows, place)


def buried_rows(cards: bytes, rows: int) -> list[bytes | int]:
    """The bottom card alone, then the others one or two to a row. A number counts cards that had to be left out."""
    rest, rows = cards[1:], max(2, rows - 1)
    if len(rest) > 2 * rows:
        shown = 2 * (rows - 1)
        return [cards[:1], len(rest) - shown, *(rest[-shown:][start : start + 2] for start in range(0, shown, 2))]
    doubled = 2 * max(0, len(rest) - rows)
    pairs = [rest[start : start + 2] for start in range(0, doubled, 2)]
    return [cards[:1], *pairs, *(bytes([card]) for card in rest[doubled:])] if cards else []


def pile_words(position: Position, place: int) -> str:
    """A whole pile on a line, for one too long to draw."""
    return " ".join(_face(card, short=True) for card in position.piles[place])
