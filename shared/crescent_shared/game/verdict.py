"""What `crescent verify` says of a record."""

from typing import Any

from crescent_shared.game.collect import collect
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal


def played_out(record: Record, language: str) -> tuple[Game, dict[str, Any] | None]:
    """Up to the first illegal move, and what is wrong with that."""
    game = record.start()
    for number, move in enumerate(record.moves, 1):
        try:
            game = game.play(move)
        except Refusal as refusal:
            return game, {"move": number, "code": refusal.code, "message": refusal.text.render(language)}
    return game, None


def verify(record: Record, language: str = "en") -> dict[str, Any]:
    game, error = played_out(record, language)
    return {
        "valid": error is None,
        "state": game.state,
        "home": game.home,
        "position": game.position.to_json(),
        "legal": game.legal_moves(),
        "collect": collect(game),
        **({"error": error} if error else {}),
    }
