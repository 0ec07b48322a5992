"""How a bot plays: a narrower search for a weaker bot, at a human pace."""

from collections import Counter
from random import Random
from typing import NamedTuple

from crescent_shared.game.cards import is_hidden
from crescent_shared.game.deal import PACK
from crescent_shared.game.places import FOUNDATIONS, RESHUFFLE, first_card, goes_home
from crescent_shared.game.referee import Game
from crescent_shared.solver.search import search_once

MOST_MOVES = 600


class Level(NamedTuple):
    width: int
    seconds_a_move: float


LEVELS = {"easy": Level(2, 10), "medium": Level(20, 7.5), "hard": Level(300, 5)}


def pause_ms(move: str, level: str, random: Random) -> int:
    """How long the bot seems to think: longest before a reshuffle, least before sending a card home."""
    if move == RESHUFFLE:
        weight = 3.0
    elif goes_home(move):
        weight = 0.6
    else:
        weight = 1.3
    return int(1000 * LEVELS[level].seconds_a_move * weight * random.uniform(0.4, 1.6))


def _guessed(game: Game, random: Random) -> Game:
    """The game with the cards that the player has not seen dealt at random into their places."""
    position, unseen = game.position, Counter(PACK)
    unseen.subtract(card for pile in position.piles for card in pile if not is_hidden(card))
    for foundation, top in zip(FOUNDATIONS, position.foundations, strict=True):
        first = first_card(foundation)
        unseen.subtract(range(first + 1, top + 1) if top > first else range(top, first))
    cards = sorted(unseen.elements())
    random.shuffle(cards)
    piles = tuple(bytes(cards.pop() if is_hidden(card) else card for card in pile) for pile in position.piles)
    return Game(game.rules, position._replace(piles=piles))


def _hidden(game: Game) -> int:
    return sum(is_hidden(card) for pile in game.position.piles for card in pile)


def next_moves(game: Game, level: str, random: Random) -> list[str]:
    """Its whole line; in a blind game, only up to the next card that it uncovers. Empty when it would stop."""
    if not game.position.has_hidden_cards:
        return search_once(game, LEVELS[level].width).moves
    line = search_once(_guessed(game, random), min(30, LEVELS[level].width)).moves
    for count, move in enumerate(line, 1):
        before, game = game, game.play(move)
        if _hidden(game) < _hidden(before) or game.awaits_card:
            return line[:count]
    return line


def plan_run(game: Game, level: str, random: Random) -> list[tuple[int, str]]:
    """(milliseconds since the start, move) for a whole run."""
    plan: list[tuple[int, str]] = []
    time_ms = 0
    while game.state == "playing" and len(plan) < MOST_MOVES and (moves := next_moves(game, level, random)):
        for move in moves:
            time_ms += pause_ms(move, level, random)
            plan.append((time_ms, move))
        game = game.play_all(moves)
    return plan
