"""A player's own run, as the client knows it: what the server has confirmed, and what was played ahead."""

from collections.abc import Sequence
from contextlib import suppress

from crescent_shared.game.cards import is_hidden
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Ack, Board, Json


class UnreadableBoard(Exception):
    """The server's position, or the moves that led to it, make no sense under the rules of this release."""


def _game_from(rules: Rules, target: int, position: Json, moves: Sequence[str] = ()) -> Game:
    try:
        game = Game(rules, Position.from_json(position), target=target).play_all(moves)
        game.legal_moves()  # it looks at every pile, so a wrong shape fails here and not at the player's first key
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise UnreadableBoard from error
    return game


def _agrees(expected: Position, actual: Position) -> bool:
    """A card that was hidden may have turned out to be any."""
    if (expected.foundations, expected.reshuffles) != (actual.foundations, actual.reshuffles):
        return False
    return all(
        len(ours) == len(theirs) and all(is_hidden(a) or a == b for a, b in zip(ours, theirs, strict=True))
        for ours, theirs in zip(expected.piles, actual.piles, strict=True)
    )


class Run:
    def __init__(self, board: Board, rules: Rules, target: int, before: "Run | None") -> None:
        """Moves of `before` that the board lacks are kept, unless another device has played on."""
        self.race, self.seq = board.race, board.seq
        self.confirmed = _game_from(rules, target, board.start or board.position, board.moves)
        self.pending: list[str] = []
        self.sent = 0  # of the pending moves, on the present socket
        self.held: list[str] = []  # those that were pending when the seat was lost
        self.dropped = 0  # how many of `before` could not be kept
        if before and before.race == board.race:
            self._carry_on(before)
        self._replay_pending()

    @property
    def unsent(self) -> list[str]:
        return self.pending or self.held

    def _carry_on(self, before: "Run") -> None:
        moves, stored, expected = before.unsent, self.seq - before.seq, None
        if 0 <= stored <= len(moves):
            with suppress(Refusal):  # a run that was read from a file has no earlier position to undo to
                expected = before.confirmed.play_all(moves[:stored]).position
        if expected and _agrees(expected, self.confirmed.position):
            self.pending = moves[stored:]
        else:
            self.dropped = len(moves)

    def _replay_pending(self) -> None:
        """In a blind game, the cards that were turned up may make them illegal."""
        try:
            self.game: Game = self.confirmed.play_all(self.pending)
        except Refusal:
            self.roll_back()

    def play(self, move: str) -> None:
        self.game = self.game.play(move)
        self.pending.append(move)

    def take_unsent(self) -> tuple[int, str]:
        """The `seq` and the text of the next move to send."""
        move = self.pending[self.sent]
        self.sent += 1
        return self.seq + self.sent, move

    def is_next(self, race: str | None, seq: int) -> bool:
        """Whether that is the first of the pending moves."""
        return bool(self.pending) and race == self.race and seq == self.seq + 1

    def acknowledge(self, ack: Ack) -> None:
        if not self.is_next(ack.race, ack.seq):
            return
        if ack.position is None:
            self.confirmed = self.confirmed.play(self.pending[0])
        else:
            self.confirmed = _game_from(self.confirmed.rules, self.confirmed.target, ack.position)
        del self.pending[0]
        self.seq, self.sent = ack.seq, max(0, self.sent - 1)
        if ack.position is not None:
            self._replay_pending()

    def hold(self) -> None:
        """Takes the pending moves off the table, and keeps them for the next board."""
        held = self.unsent
        self.roll_back()
        self.held = held

    def roll_back(self) -> None:
        self.pending, self.held, self.sent, self.game = [], [], 0, self.confirmed
