"""A player's own run, as the client knows it: what the server has confirmed, and what was played ahead."""

from crescent_shared.game.cards import is_hidden
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Ack, Board


class Run:
    def __init__(self, board: Board, rules: Rules, before: "Run | None") -> None:
        """Moves of `before` that the board lacks are kept, unless another device has played on."""
        self.race, self.seq = board.race, board.seq
        self.confirmed = Game(rules, Position.from_json(board.start or board.position)).play_all(board.moves)
        self.pending = before._missing_from(self) if before and before.race == board.race else []
        self.sent = 0  # of the pending moves, on the present socket
        self.game = self.confirmed.play_all(self.pending)

    def _missing_from(self, newer: "Run") -> list[str]:
        stored = newer.seq - self.seq
        if not 0 <= stored <= len(self.pending):
            return []
        expected, actual = self.confirmed.play_all(self.pending[:stored]).position, newer.confirmed.position
        same = expected[1:] == actual[1:] and all(
            len(ours) == len(theirs) and all(is_hidden(a) or a == b for a, b in zip(ours, theirs, strict=True))
            for ours, theirs in zip(expected.piles, actual.piles, strict=True)
        )
        return self.pending[stored:] if same else []

    def play(self, move: str) -> None:
        self.game = self.game.play(move)
        self.pending.append(move)

    def acknowledge(self, ack: Ack) -> None:
        if ack.race != self.race or ack.seq != self.seq + 1 or not self.pending:
            return
        move = self.pending.pop(0)
        self.seq, self.sent = ack.seq, max(0, self.sent - 1)
        if ack.position is None:
            self.confirmed = self.confirmed.play(move)
            return
        self.confirmed = Game(self.game.rules, Position.from_json(ack.position))
        try:
            self.game = self.confirmed.play_all(self.pending)
        except Refusal:
            self.roll_back()

    def roll_back(self) -> None:
        self.pending, self.sent, self.game = [], 0, self.confirmed
