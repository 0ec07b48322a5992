"""The record of a game, and files of records."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from crescent_shared.codes import LocalCode
from crescent_shared.game.cards import CARD_BY_NAME, card_name
from crescent_shared.game.deal import PACK, clean_seed, deal
from crescent_shared.game.places import PILE_COUNT
from crescent_shared.game.position import ALL_HOME, pile_text
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.game.typed import respell
from crescent_shared.language import Refusal
from crescent_shared.saved_text import decode_unicode

FORMAT = "crescent-record/1"
_BETWEEN_RECORDS = re.compile(r"[\s,]*")


@dataclass(frozen=True)
class Record:
    deal: str | tuple[bytes, ...]  # a seed, or the piles themselves
    rules: Rules = field(default_factory=Rules)
    moves: tuple[str, ...] = ()
    times: tuple[int, ...] | None = None
    target: int = ALL_HOME

    def start(self) -> Game:
        return Game.from_piles(deal(self.deal) if isinstance(self.deal, str) else self.deal, self.rules, self.target)

    def with_moves(self, moves: Iterable[str]) -> "Record":
        """Another game of the same deal, untimed."""
        return replace(self, moves=tuple(moves), times=None)

    def games(self) -> Iterator[Game]:
        """The start, then the game after each move. Raises a Refusal at an illegal one."""
        game = self.start()
        yield game
        for move in self.moves:
            game = game.play(move)
            yield game

    def to_json(self) -> dict[str, Any]:
        cards = {"seed": self.deal} if isinstance(self.deal, str) else {"piles": [*map(pile_text, self.deal)]}
        times = {} if self.times is None else {"times": list(self.times)}
        target = {} if self.target == ALL_HOME else {"target": self.target}
        return {"format": FORMAT, **cards, "rules": self.rules.to_json(), **target, "moves": list(self.moves), **times}

    @classmethod
    def from_json(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise Refusal(LocalCode.BAD_RECORD, "A record is a JSON object.")
        if data.get("format") != FORMAT:
            raise Refusal(LocalCode.BAD_RECORD, "The field format must be {format}.", format=FORMAT)
        moves, times, rules = data.get("moves"), data.get("times"), data.get("rules")
        if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
            raise Refusal(LocalCode.BAD_RECORD, "The field moves must be a list of moves, each in quotes.")
        if times is not None and not _are_times(times, len(moves)):
            raise Refusal(LocalCode.BAD_RECORD, "The field times must hold one number of milliseconds for each move.")
        target = ALL_HOME if data.get("target") is None else data["target"]
        if type(target) is not int or not 1 <= target <= ALL_HOME:
            raise Refusal(LocalCode.BAD_RECORD, "The field target must be a whole number of cards, from 1 to 96.")
        return cls(
            _read_deal(data.get("seed"), data.get("piles")),
            Rules.from_json({} if rules is None else rules),
            tuple(map(respell, moves)),
            None if times is None else tuple(map(int, times)),
            target,
        )


def _are_times(times: object, count: int) -> bool:
    if not isinstance(times, list) or len(times) != count:
        return False
    return all(type(time) in (int, float) and 0 <= time < 2**53 for time in times)


def _read_deal(seed: object, piles: object) -> str | tuple[bytes, ...]:
    if piles is None and isinstance(seed, str):
        return clean_seed(seed)
    if not isinstance(piles, list) or len(piles) != PILE_COUNT or not all(isinstance(p, str) for p in piles):
        raise Refusal(LocalCode.BAD_RECORD, "A record needs a seed in quotes, or 16 piles.")
    names = [pile.upper().replace("10", "T").split() for pile in piles]
    found, wanted = Counter(name for pile in names for name in pile), Counter(map(card_name, PACK))
    if found != wanted:
        raise Refusal(
            LocalCode.BAD_RECORD,
            "The piles must hold exactly the 96 cards. Missing: {missing}. Too many: {extra}.",
            missing=" ".join(wanted - found)[:60] or "-",
            extra=" ".join(found - wanted)[:60] or "-",
        )
    cards = tuple(bytes(CARD_BY_NAME[name] for name in pile) for pile in names)
    if isinstance(seed, str) and deal(seed) != cards:
        raise Refusal(LocalCode.BAD_RECORD, "The record has both a seed and piles, and they disagree.")
    return cards


def split_records(data: bytes) -> Iterator[tuple[int, Record | Refusal]]:
    """Each record of a file with its line number, or why it cannot be read."""
    text = decode_unicode(data)
    if text is None:
        yield 1, Refusal(LocalCode.BAD_RECORD, "The file is not in UTF-8 or UTF-16. Save it as UTF-8.")
        return
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        yield 1, Refusal(LocalCode.BAD_RECORD, "The file holds no record.")
    line = 1
    # A failure costs a scan for its line number, so a file of many records is parsed a record at a time.
    for chunk in [text] if text.lstrip().startswith("[") else re.split(r"(?<=\n)(?=\{)", text):
        yield from _records_in(chunk.rstrip(), line)
        line += chunk.count("\n")


def _records_in(text: str, first_line: int) -> Iterator[tuple[int, Record | Refusal]]:
    offset, counted, line = 0, 0, first_line
    while (gap := _BETWEEN_RECORDS.match(text, offset)) and (offset := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, offset), offset
        try:
            value, offset = json.JSONDecoder().raw_decode(text, offset)
        except json.JSONDecodeError as error:
            why = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            yield first_line + error.lineno - 1, Refusal(LocalCode.BAD_RECORD, "This is not JSON: {why}.", why=why)
            return
        except (RecursionError, ValueError):
            yield line, Refusal(LocalCode.BAD_RECORD, "The JSON is nested too deeply, or holds a huge number.")
            return
        for item in value if isinstance(value, list) and value else _records_within(value) or [value]:
            try:
                yield line, Record.from_json(item)
            except Refusal as refusal:
                yield line, refusal


def _records_within(value: object) -> list[object]:
    """Such as those of a player's download, or of a tournament's export."""
    found: list[object] = []
    unread = [value]
    while unread:
        part = unread.pop()
        if isinstance(part, dict) and part.get("format") == FORMAT:
            found.append(part)
        elif isinstance(part, dict | list):
            unread += reversed(part.values() if isinstance(part, dict) else part)
    return found
