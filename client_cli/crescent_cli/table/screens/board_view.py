"""Drawing the table: sixteen piles hang in an arch over the eight foundations."""

from collections.abc import Collection, Sequence
from math import sqrt
from typing import NamedTuple

from crescent_cli.options import options
from crescent_cli.table.screens.keys import key_of
from crescent_cli.ui.screens.canvas import Canvas
from crescent_shared.game.cards import card_label, card_name, is_hidden, suit_of
from crescent_shared.game.places import ENDS, FIRST_DOWN, FIRST_UP, FOUNDATIONS, PILES, next_card
from crescent_shared.game.position import Position
from crescent_shared.game.sight import after_reshuffle, piles_that_go_home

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


class Marks(NamedTuple):
    picked: int | None = None
    targets: Collection[int] = ()
    found: Sequence[int] = ()  # a card, and then its neighbours
    previewing: bool = False  # the table is drawn as a reshuffle would leave it

    def showing(self, move: str | None) -> "Marks":
        if move in ENDS:
            return self._replace(picked=ENDS[move][0], targets=[ENDS[move][1]])
        return self


class BoardView:
    def __init__(self, canvas: Canvas, area: Area, marks: Marks | None = None) -> None:
        self._canvas, self._area, self._marks = canvas, area, marks or Marks()
        self._pile_width = max(5, min(9, area.width // 16))
        self._card_width = self._pile_width - (2 if self._pile_width > 7 else 1)
        self._left = area.x + max(0, area.width - 16 * self._pile_width + 1) // 2
        self._extra_rows = 2 if area.height >= 32 and options.colour else 0  # of a top card

    def draw(self, position: Position) -> None:
        area, extra = self._area, self._extra_rows
        position = after_reshuffle(position) if self._marks.previewing else position
        ready = piles_that_go_home(position)
        self._canvas.fill(*area, "felt")
        top = area.y + max(0, area.height - 34) // 2 + (1 if area.height > 22 else 0)
        bottom = area.y + area.height
        drop = max(0, min(12, bottom - top - ROWS_FOR_A_PILE - extra))
        foundations = min(bottom - 4 - 2 * extra, top + max(ROWS_FOR_A_PILE + 1, drop + 5) + extra)
        for pile in PILES:
            curve = 1 - sqrt(1 - ((pile - 7.5) / 8.2) ** 2)
            y = top + round(drop * curve / 0.596)
            floor = foundations if pile in OVER_FOUNDATIONS else bottom
            self._pile(pile, position.piles[pile], y, floor - y - 1, is_ready=pile in ready)
        for foundation in FOUNDATIONS:
            self._foundation(foundation, position.foundations[foundation - FIRST_UP], foundations)

    def _state(self, place: int) -> str:
        if place == self._marks.picked:
            return "picked"
        return "target" if place in self._marks.targets else ""

    def _card(self, x: int, y: int, text: str, card: int, kind: str, width: int | None = None) -> None:
        found, roles = self._marks.found, "back"
        if not is_hidden(card):
            mark = "found" if card in found[:1] else "near" if card in found else ""
            roles = f"{kind} {mark} suit{suit_of(card)}"
        end = self._canvas.put(x, y, text, roles, width=width)
        if not is_hidden(card):
            self._canvas.cards |= {(column, y): card for column in range(x, end)}

    def _top_card(self, x: int, y: int, card: int, place: int) -> None:
        face, width = _face(card), self._card_width
        kind = "next" if self._marks.previewing and place < FIRST_UP else f"top {self._state(place)}"
        self._card(x, y, f"{face:>3}" if options.colour and not options.ascii else f"[{face}]", card, kind, width)
        for row in range(1, 1 + self._extra_rows):
            corner = face if row == self._extra_rows and not is_hidden(card) else ""
            self._card(x, y + row, corner.rjust(width), card, kind, width)

    def _label(self, place: int, *, is_ready: bool = False) -> tuple[str, str]:
        state = self._state(place) or ("ready" if is_ready else "letter")
        shapes = {"picked": "({})", "target": ">{}<", "ready": " {}•", "letter": " {} "}
        return shapes[state].format(key_of(place)), state

    def _pile(self, place: int, cards: bytes, y: int, rows: int, *, is_ready: bool) -> None:
        canvas, x, first = self._canvas, self._left + place * self._pile_width, y
        for index, row in enumerate(buried_rows(cards[:-1], rows - 1 - self._extra_rows)):
            if isinstance(row, int):
                canvas.put(x, y, f"+{row}", "buried suit3", width=self._card_width)
            elif len(row) == 2:
                canvas.fill(x, y, self._card_width, 1, "buried")
                self._card(x, y, _face(row[0], short=True), row[0], "buried")
                self._card(x + self._card_width - 2, y, _face(row[1], short=True), row[1], "buried")
            else:
                is_marked = index == 0 and not self._marks.previewing
                text, kind = (f"{_face(row[0]):>3}*", "bottom") if is_marked else (f"{_face(row[0]):>3}", "buried")
                self._card(x, y, text, row[0], kind, self._card_width)
            y += 1
        if cards:
            self._top_card(x, y, cards[-1], place)
            y += self._extra_rows
        else:
            canvas.put(x, y, " ··", "felt")
        canvas.put(x + (self._card_width - 3) // 2, y + 1, *self._label(place, is_ready=is_ready))
        canvas.spot(x, first, self._pile_width, y + 2 - first, place)

    def _foundation(self, place: int, card: int, first_row: int) -> None:
        """Its key, its top card, and the rank that it needs next."""
        down, step = place >= FIRST_DOWN, min(2 * self._pile_width, self._card_width + 8)
        x = self._left + 8 * self._pile_width + (place % 4 - 2) * step - 1
        y = first_row if self._extra_rows else first_row + 1
        if down:
            y += 2 + self._extra_rows
        label, roles = self._label(place)
        self._canvas.put(x, y, label, roles)
        if roles == "letter":  # so that it is not read as a rank
            self._canvas.put(x + 1, y, key_of(place), "letter key")
        self._top_card(x + 3, y, card, place)
        if (needed := next_card(place, card)) is not None:
            self._canvas.put(x + 3 + self._card_width, y, ("↓" if down else "↑") + _face(needed)[:-1], "felt")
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
