"""Making a line shorter without making it worse."""

from crescent_shared.game.places import ENDS, MOVES
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal

LOOK_AHEAD = 40


def shortened(game: Game, moves: list[str]) -> list[str]:
    """Where a card moves twice, try moving it once, early or late, or not at all."""
    moves, games, index = list(moves), [game], 0
    while index < len(moves):
        while len(games) < min(len(moves), index + LOOK_AHEAD) + 1:
            games.append(games[-1].play(moves[len(games) - 1]))
        if shorter := _merged(games, moves, index):
            end, replacement = shorter
            moves[index:end] = replacement
            del games[index + 1 :]
            index = max(0, index - 5)  # an earlier detour may have needed this one
        else:
            index += 1
    return moves


def _merged(games: list[Game], moves: list[str], first: int) -> tuple[int, list[str]] | None:
    if moves[first] not in ENDS:
        return None
    source, stopover = ENDS[moves[first]]
    card = games[first].position.top(source)
    for second in range(first + 1, min(len(moves), first + LOOK_AHEAD)):
        origin, target = ENDS.get(moves[second], (-1, -1))
        if origin != stopover or games[second].position.top(origin) != card:
            continue
        between = moves[first + 1 : second]
        direct = [] if source == target else [MOVES[source][target]]
        for candidate in (direct + between, between + direct):
            try:
                if games[first].play_all(candidate).position == games[second + 1].position:
                    return second + 1, candidate
            except Refusal:
                continue
    return None
