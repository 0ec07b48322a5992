"""The chains that a player missed in a game."""

from crescent_shared.game.course import standing_moves
from crescent_shared.game.places import RESHUFFLE
from crescent_shared.game.record import Record
from crescent_shared.puzzles.puzzle import Puzzle, puzzle_at


def missed_chains(record: Record) -> list[Puzzle]:
    """Wherever they reshuffled, or the game ended, with a card within reach. The record must be legal."""
    if record.rules.face_down:  # nobody has missed what they could not see
        return []
    game, left_behind = record.start(), []
    for move in standing_moves(record.moves):
        if move == RESHUFFLE:
            left_behind.append(game)
        game = game.play(move)
    if game.state == "playing":
        left_behind.append(game)
    return [puzzle for game in left_behind if (puzzle := puzzle_at(game.position, game.rules))]
