"""A puzzle, and its code. The code is the whole position, so a link needs nothing stored and tells of no seed."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from crescent_shared.codes import Code
from crescent_shared.game.cards import suit_of
from crescent_shared.game.moves import move_card
from crescent_shared.game.places import ENDS
from crescent_shared.game.position import Position
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.puzzles.chains import Chains, shortest_chains

SHORTEST = 2
_LETTERS = ascii_uppercase + ascii_lowercase  # one for each card
_CODE = re.compile(r"([0-7])((?:[A-Za-z]{0,96}-){16})([A-Za-z]{8})")


class Puzzle(NamedTuple):
    position: Position
    rules: Rules
    chains: Chains

    @property
    def moves(self) -> int:
        return self.chains.length

    @property
    def code(self) -> str:
        rules, position = self.rules, self.position
        places = ("".join(_LETTERS[card] for card in cards) for cards in (*position.piles, position.foundations))
        return str(rules.take_back + 2 * rules.wrap + 4 * rules.transfer) + "-".join(places)

    def line_from(self, position: Position) -> list[str]:
        """The rest of one solution, from a position that is on one."""
        line = []
        while moves := self.chains.right_moves.get(position):
            line.append(moves[0])
            position = move_card(position, *ENDS[moves[0]])
        return line

    def is_solved_by(self, line: Sequence[str]) -> bool:
        """The length is the least there is, so every line that is short enough is among the shortest."""
        position = self.position
        for move in line:
            if move not in self.chains.right_moves.get(position, ()):
                return False
            position = move_card(position, *ENDS[move])
        return len(line) == self.moves

    def to_json(self) -> dict[str, Any]:
        position, rules = self.position.to_json(), self.rules.to_json()
        return {"puzzle": self.code, "position": position, "rules": rules, "moves": self.moves}


def puzzle_at(position: Position, rules: Rules) -> Puzzle | None:
    rules = Rules(reshuffles=0, take_back=rules.take_back, wrap=rules.wrap, transfer=rules.transfer)
    position = position._replace(reshuffles=0)
    chains = shortest_chains(position, rules)
    return Puzzle(position, rules, chains) if chains and chains.length >= SHORTEST else None


def puzzle_called(code: str) -> Puzzle:
    """Its length is proved again, since anybody can write a code."""
    if found := _CODE.fullmatch(code):
        *piles, foundations = (bytes(map(_LETTERS.index, place)) for place in (found[2] + found[3]).split("-"))
        position, digit = Position(tuple(piles), foundations, 0), int(found[1])
        rules = Rules(take_back=bool(digit & 1), wrap=bool(digit & 2), transfer=bool(digit & 4))
        if _holds_both_packs(position) and (puzzle := puzzle_at(position, rules)):
            return puzzle
    raise no_such_puzzle()


def no_such_puzzle() -> Refusal:
    return Refusal(Code.NO_SUCH_PUZZLE, "That is not a puzzle. Its link may have been cut short.")


def _holds_both_packs(position: Position) -> bool:
    if [suit_of(top) for top in position.foundations] != [0, 1, 2, 3] * 2:
        return False
    wanted: Counter[int] = Counter()
    for suit in range(4):
        wanted.update(range(position.foundations[suit] + 1, suit * 13 + 13))
        wanted.update(range(suit * 13, position.foundations[suit + 4]))
    return wanted == Counter(b"".join(position.piles))
