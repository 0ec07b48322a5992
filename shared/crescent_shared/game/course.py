"""The course of a game: the moves that stand once every undone one is left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from crescent_shared.game.places import UNDO
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game


def standing_numbers(moves: Sequence[str]) -> list[int]:
    """The moves that were not undone, by their numbers from 1."""
    numbers: list[int] = []
    for number, move in enumerate(moves, 1):
        if move == UNDO:
            numbers.pop()
        else:
            numbers.append(number)
    return numbers


def standing_moves(moves: Sequence[str]) -> list[str]:
    return [moves[number - 1] for number in standing_numbers(moves)]


def in_the_open(game: Game) -> Game:
    """As the solver sees it: every card face up, and no undo."""
    return Game(replace(game.rules, undo=False, face_down=False), game.position.face_up(), target=game.target)


class Course(NamedTuple):
    numbers: list[int]  # of its moves in the record
    moves: list[str]
    games: list[Game]  # in the open: the start, and after each move

    @classmethod
    def of(cls, record: Record) -> "Course":
        """The record must be legal."""
        moves = standing_moves(record.moves)
        games = accumulate(moves, Game.play, initial=in_the_open(record.start()))
        return cls(standing_numbers(record.moves), moves, list(games))


class Parting(NamedTuple):
    move: int  # its number in the first record
    played: str
    theirs: str


def parting(own: Record, other: Record) -> Parting | None:
    """Where two games of one deal last had the same table. None if either ended there."""
    ours, theirs = Course.of(own), Course.of(other)
    their_steps = {game.position: step for step, game in enumerate(theirs.games)}
    step = max(step for step, game in enumerate(ours.games) if game.position in their_steps)
    their_step = their_steps[ours.games[step].position]
    if step == len(ours.moves) or their_step == len(theirs.moves):
        return None
    return Parting(ours.numbers[step], ours.moves[step], theirs.moves[their_step])
