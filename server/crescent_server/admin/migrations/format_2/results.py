"""What format 3 keeps about results and challenges, and format 2 did not. It works on plain JSON."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from crescent_server.store.interface import Row


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    """Notes the deals that are out as challenges. Asks for a recount, which finds each rating's rivals."""
    deals: dict[str, str] = {}  # by race
    challenged: set[str] = set()
    for row in rows:
        yield row
        with suppress(ValueError, KeyError, TypeError):  # one row must not cost all the others
            match row:
                case ["doc", str(key), doc] if key.startswith("challenge:"):
                    challenged.add(doc.partition(" ")[0])
                case ["doc", str(key), doc] if key.startswith("race:"):
                    race = json.loads(doc)
                    deals[key.removeprefix("race:")] = hashlib.sha256(race["result"]["seed"].encode()).hexdigest()[:16]
    for deal in sorted({deals[race] for race in challenged if race in deals}):
        yield ["doc", f"challenged-deal:{deal}", "1"]
    if deals:
        yield ["score", "recounts", "* upgrade", 0]
