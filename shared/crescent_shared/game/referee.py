"""A game: a position under rules, and a target. Immutable, so a move gives a new game."""

from collections.abc import Iterable
from typing import Literal

from crescent_shared.codes import Code, Illegal
from crescent_shared.game.cards import FACE_DOWN, UNKNOWN
from crescent_shared.game.deal import deal
from crescent_shared.game.moves import card_moves, check_card_move, move_card, reshuffle
from crescent_shared.game.places import ENDS, MOVES, RESHUFFLE, UNDO
from crescent_shared.game.position import ALL_HOME, FIRST_CARDS, Position, turn_up_top
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal

GameState = Literal["playing", "won", "stuck"]


class Game:
    __slots__ = ("home", "position", "previous", "rules", "state", "target")

    def __init__(
        self, rules: Rules, position: Position, previous: "Game | None" = None, target: int = ALL_HOME
    ) -> None:
        self.rules = rules
        self.position = position
        self.previous = previous  # what undo returns to
        self.target = target  # so many cards home win it
        self.home = position.home
        self.state: GameState = "won"
        if self.home < target:
            self.state = "playing" if self._can_move() else "stuck"

    @classmethod
    def from_piles(cls, piles: tuple[bytes, ...], rules: Rules, target: int = ALL_HOME) -> "Game":
        if rules.face_down:
            piles = tuple(turn_up_top(bytes(card | FACE_DOWN for card in pile)) for pile in piles)
        return cls(rules, Position(piles, FIRST_CARDS, rules.reshuffles), target=target)

    @classmethod
    def from_seed(cls, seed: str, rules: Rules, target: int = ALL_HOME) -> "Game":
        return cls.from_piles(deal(seed), rules, target)

    @property
    def awaits_card(self) -> bool:
        """True on a client, between uncovering a face-down card and hearing what it is."""
        return any(pile and pile[-1] == UNKNOWN for pile in self.position.piles)

    def _can_move(self) -> bool:
        if self.position.reshuffles or self.previous:
            return True
        return next(card_moves(self.position, self.rules), None) is not None or self.awaits_card

    def legal_moves(self) -> list[str]:
        if self.state != "playing":
            return []
        moves = [MOVES[source][target] for source, target in card_moves(self.position, self.rules)]
        if self.position.reshuffles:
            moves.append(RESHUFFLE)
        if self.previous:
            moves.append(UNDO)
        return sorted(moves)

    def play(self, move: str) -> "Game":
        """The game after `move`. Raises a Refusal whose code is `bad_move` or the reason it is illegal."""
        ends = ENDS.get(move)
        if ends is None and move not in (RESHUFFLE, UNDO):
            raise Refusal(Code.BAD_MOVE, "{text} is not a move. Moves look like a>k, c>+H or *.", text=repr(move[:20]))
        if self.state != "playing":
            raise Refusal(Illegal.GAME_OVER, "The game is over.")
        if ends:
            check_card_move(self.position, self.rules, *ends)
            position = move_card(self.position, *ends)
        elif move == RESHUFFLE:
            if not self.position.reshuffles:
                raise Refusal(Illegal.NO_RESHUFFLES, "No reshuffles are left.")
            position = reshuffle(self.position)
        elif not self.rules.undo:
            raise Refusal(Illegal.NO_UNDO, "These rules have no undo.")
        elif self.previous is None:
            raise Refusal(Illegal.NOTHING_TO_UNDO, "There is no move to undo.")
        else:
            return self.previous
        return Game(self.rules, position, self if self.rules.undo else None, self.target)

    def play_all(self, moves: Iterable[str]) -> "Game":
        game = self
        for move in moves:
            game = game.play(move)
        return game
