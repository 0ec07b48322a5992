"""Simple programs that take the place of people. They are no measurement of people."""

from crescent_shared.game.moves import card_moves, move_card
from crescent_shared.game.places import FIRST_UP, MOVES, RESHUFFLE

MS_A_MOVE = 5000


def shortest_lines(game, sight):
    """Those of at most `sight` pile-to-pile moves, and then a card home."""
    layer, seen = [(game.position, [])], {game.position}
    for depth in range(sight + 1):
        lines, following = [], []
        for position, line in layer:
            for source, target in card_moves(position, game.rules):
                if source < FIRST_UP <= target:
                    lines.append([*line, MOVES[source][target]])
                elif source < FIRST_UP and depth < sight and (after := move_card(position, source, target)) not in seen:
                    seen.add(after)
                    following.append((after, [*line, MOVES[source][target]]))
        if lines:
            return lines
        layer = following
    return []


def plan_stand_in(game, sight, random, ms_a_move=MS_A_MOVE):
    """It takes any shortest line, and reshuffles when there is none. The plan is like a bot's."""
    moves = []
    while game.state == "playing" and ((lines := shortest_lines(game, sight)) or game.position.reshuffles):
        line = random.choice(lines) if lines else [RESHUFFLE]
        moves += line
        game = game.play_all(line)
    return [(number * ms_a_move, move) for number, move in enumerate(moves, 1)]


def outcome(game, plan, time_limit):
    """The most cards home, and how soon, such that the greater outcome wins the race."""
    best = 0, 0
    for time_ms, move in plan:
        if time_ms < time_limit * 1000:
            game = game.play(move)
            best = max(best, (game.home, -time_ms))
    return best
