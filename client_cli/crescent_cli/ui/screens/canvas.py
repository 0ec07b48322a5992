"""A grid of styled cells with clickable regions. Text put on it is only ever text, and never leaves its place."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style

from crescent_cli.options import options
from crescent_cli.ui.text.layout import fit, safe
from crescent_shared.names.joiners import JOINER

# The felt and the cards bring their own background, so they look the same on light and dark terminals.
_FELT = "on #14532d"
_COLOUR = {
    "title": "bold",
    "dim": "dim",
    "key": "bold reverse",
    "good": "bold green",
    "bad": "bold red",
    "alarm": "bold #000000 on #fde047",
    "bar": "green",
    "chosen": "reverse",
    "qr": "#ffffff on #000000",
    "felt": f"#d9f2e0 {_FELT}",
    "letter": f"bold #ffffff {_FELT}",
    "picked": "bold #000000 on #fde047",
    "target": "bold #000000 on #86efac",
    "top": "bold on #ffffff",
    "buried": "on #cfd8d2",
    "bottom": "on #f3e2b3",
    "found": "bold on #f9a8d4",
    "near": "on #a5e3fc",
    "next": "bold on #f3e2b3",
    "ready": f"bold #86efac {_FELT}",
    "back": "#bfdbfe on #1e3a8a",
    "suit0": "#00732f",
    "suit1": "#0b4fd0",
    "suit2": "#d00000",
    "suit3": "#000000",
}
_MONO = {
    "title": "bold",
    "key": "reverse",
    "chosen": "reverse",
    "letter": "bold",
    "top": "bold",
    "picked": "bold reverse",
    "target": "bold reverse",
    "found": "bold reverse",
    "near": "underline",
    "alarm": "bold reverse",
    "bad": "bold",
    "good": "bold",
}
Click = Callable[[], object]


@cache
def _style(roles: str, colour: bool) -> Style:
    styles = _COLOUR if colour else _MONO
    return Style.parse(" ".join(styles[role] for role in roles.split() if role in styles) or "none")


def _glyphs(text: str) -> list[str]:
    """An emoji sequence is drawn as one, and its selector may widen it."""
    glyphs: list[str] = []
    for character in text:
        if glyphs and (cell_len(character) == 0 or (glyphs[-1][-1] == JOINER and character >= "\u2194")):
            glyphs[-1] += character
        else:
            glyphs.append(character)
    return glyphs


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.footer_top = height - 3  # a notice, and two rows of keys
        self._cells = [[(" ", "")] * width for _ in range(height)]
        self._spots: list[tuple[range, range, Click | int]] = []
        self.cards: dict[tuple[int, int], int] = {}  # by cell, for pointing at them

    def put(
        self, x: int, y: int, text: str, roles: str = "", *, width: int | None = None, click: Click | None = None
    ) -> int:
        """Returns the column after the text."""
        text = safe(text) if width is None else fit(text, width)
        start = x
        if y not in range(self.height) or x < 0:
            return x
        row, last = self._cells[y], None
        for character in text if text.isascii() else _glyphs(text):
            size = min(2, cell_len(character))
            if size == 0 and last is not None:
                row[last] = (row[last][0] + character, roles)
            elif size and x + size > self.width:
                break
            elif size:
                # Writing over half of a wide letter must not leave the other half behind.
                if row[x][0] == "":
                    row[x - 1] = (" ", row[x - 1][1])
                if x + size < self.width and row[x + size][0] == "":
                    row[x + size] = (" ", row[x + size][1])
                row[x : x + size] = [(character, roles), ("", roles)] if size == 2 else [(character, roles)]
                last, x = x, x + size
        if click:
            self.spot(start, y, x - start, 1, click)
        return x

    def centre(self, y: int, text: str, roles: str = "") -> None:
        self.put(max(0, (self.width - cell_len(text)) // 2), y, text, roles)

    def lines(
        self, x: int, y: int, lines: Iterable[str], roles: str = "", *, end: int | None = None, width: int | None = None
    ) -> int:
        """Returns the row after them."""
        for line in lines:
            if y >= (self.height if end is None else end):
                break
            self.put(x, y, line, roles, width=width)
            y += 1
        return y

    def fill(self, x: int, y: int, width: int, height: int, roles: str = "") -> None:
        for row in self._cells[max(0, y) : y + height]:
            row[x : x + width] = [(" ", roles)] * len(row[x : x + width])

    def spot(self, x: int, y: int, width: int, height: int, target: Click | int) -> None:
        """A number is a place on the table."""
        self._spots.append((range(x, x + width), range(y, y + height), target))

    def at(self, x: int, y: int) -> Click | int | None:
        return next((target for xs, ys, target in reversed(self._spots) if x in xs and y in ys), None)

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y] if y < self.height else [], key=lambda cell: cell[1])
        return [Segment("".join(text for text, _ in run), _style(roles, options.colour)) for roles, run in runs]

    def text(self) -> list[str]:
        return ["".join(text for text, _ in row) for row in self._cells]


def wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for word in (part for whole in safe(text).split(" ") for part in chop_cells(whole, max(2, width)) or [""]):
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) > width:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return lines


def paragraphs(lines: Iterable[str], width: int) -> list[str]:
    """A line that fits keeps its indent."""
    return [part for line in lines for part in ([line] if cell_len(line) <= width else wrapped(line, width))]
