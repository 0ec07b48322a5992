"""Whether anything is left but shifting cards back and forth."""

from crescent_shared.game.cards import is_hidden
from crescent_shared.game.moves import card_moves, move_card
from crescent_shared.game.referee import Game

BUDGET = 20_000


def is_dead_end(game: Game, budget: int = BUDGET) -> bool:
    """True only when every reachable position was seen, and none has more cards home or a new card shown."""
    if game.state != "playing" or game.position.reshuffles or game.awaits_card:
        return False
    seen, frontier = {game.position}, [game.position]
    for position in frontier:
        for source, target in card_moves(position, game.rules):
            buried = position.piles[source][-2:-1] if source < len(position.piles) else b""
            after = move_card(position, source, target)
            if after.home > game.home or any(map(is_hidden, buried)) or len(seen) >= budget:
                return False
            if after not in seen:
                seen.add(after)
                frontier.append(after)
    return True
