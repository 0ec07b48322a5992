"""The files that are made from the models. `python -m crescent_shared.protocol.generate` writes them."""

from crescent_shared.protocol.generate.javascript import game_text, protocol_text, shapes_text
from crescent_shared.protocol.generate.schema import schema_text
from crescent_shared.protocol.generate.typescript import types_text

_NOTICE = "// Made from the Python models by `python -m crescent_shared.protocol.generate`. Do not edit.\n"


def generated_files() -> dict[str, str]:
    """By their paths in a checkout."""
    return {
        "docs/protocol.schema.json": schema_text(),
        "client_web/js/generated/wire.d.ts": _NOTICE + types_text(),
        "client_web/js/generated/game.js": _NOTICE + game_text(),
        "client_web/js/generated/protocol.js": _NOTICE + protocol_text(),
        "client_web/js/generated/shapes.js": _NOTICE + shapes_text(),
    }
