"""Format 2 told the archive nothing of a rerun or a correction, so each such round gets the chore that does."""

import json
from typing import Any

from crescent_server.store.interface import Row

Json = dict[str, Any]


class Rulings:
    """Of one tournament. Give it the entries in order."""

    def __init__(self) -> None:
        self._rounds: set[int] = set()
        self._version = self._at = 0

    def note(self, place: list[Any], events: list[Json]) -> None:
        self._version, self._at, _ = place
        for event in events:
            lines = [event["line"]] if event["kind"] == "logged" else []
            for line in event["tournament"]["log"] if event["kind"] == "opened" else lines:
                if line["act"] in ("rerun", "cancel") and line["round"]:
                    self._rounds.add(line["round"])
                elif line["act"] == "correct":
                    self._rounds.add(int(line["detail"].partition(":")[0]))

    def rows(self, log: str) -> list[Row]:
        due = [{"line": 0, "round": number, "pairing": None} for number in sorted(self._rounds)]
        body = json.dumps([{"kind": "overruled", "due": one} for one in due])
        return [["entry", log, self._version + 1, self._at, "", body], ["due", log, self._at]] if due else []
