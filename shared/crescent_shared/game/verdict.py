"""What `crescent verify` says of a record."""

from typing import Any

from crescent_shared.game.collect import collect
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal


def verify(record: Record, language: str = "en") -> dict[str, Any]:
    game, error = record.start(), None
    for number, move in enumerate(record.moves, 1):
        try:
            game = game.play(move)
        except Refusal as refusal:
            error = {"move": number, "code": refusal.code, "message": refusal.text.render(language)}
            break
    return {
        "valid": error is None,
        "state": game.state,
        "home": game.home,
        "position": game.position.to_json(),
        "legal": game.legal_moves(),
        "collect": collect(game),
        **({"error": error} if error else {}),
    }
