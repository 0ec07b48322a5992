"""Solo play, offline. The game in hand is saved after every move; ended ones are appended to a file of records."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from crescent_cli.local import files
from crescent_shared.codes import Code, LocalCode
from crescent_shared.game.record import Record
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.solver import has_solver, require_solver

SECONDS_A_DEAL = 0.5
SEARCH_SECONDS = 30
HINT_SECONDS = 3


class Solo:
    def __init__(self, record: Record, proven: bool = False) -> None:
        self.record = record if record.times is not None else replace(record, times=(0,) * len(record.moves))
        self.proven = proven
        self.game = record.start().play_all(record.moves)
        self._began = monotonic() - max(self.record.times or [0]) / 1000
        self._line: list[str] = []  # the rest of the last hint's

    @classmethod
    def saved(cls) -> "Solo | None":
        path = files.home() / "solo.json"
        if not (data := files.load(path)):
            return None
        try:
            return cls(Record.from_json(data), data.get("proven") is True)
        except Refusal as refusal:
            raise Refusal(LocalCode.DAMAGED_FILE, "{path} is damaged. Mend it or move it away.", path=path) from refusal

    @classmethod
    def begin(cls, record: Record, proven: bool = False) -> "Solo":
        """The game that was in hand goes to the statistics, whole."""
        solo, before = cls(record, proven), cls.saved()
        if before and before.record.moves:
            with (files.home() / "solo-games.jsonl").open("a", encoding="utf-8") as games:
                # On a line of its own even if the last write was cut short.
                games.write("\n" + json.dumps(before.record.to_json() | before.outcome()))
        solo._save()
        return solo

    def restarted(self) -> "Solo":
        return Solo.begin(Record(self.record.deal, self.record.rules), self.proven)

    @property
    def elapsed_ms(self) -> int:
        if self.game.state != "playing":
            return max(self.record.times or [0])
        return int((monotonic() - self._began) * 1000)

    def outcome(self) -> dict[str, Any]:
        return {"state": self.game.state, "home": self.game.home, "time_ms": max(self.record.times or [0])}

    def play(self, move: str) -> None:
        time_ms, self.game = self.elapsed_ms, self.game.play(move)
        self.record = replace(
            self.record, moves=(*self.record.moves, move), times=(*(self.record.times or ()), time_ms)
        )
        self._line = self._line[1:] if self._line[:1] == [move] else []
        self._save()

    def _save(self) -> None:
        files.save(files.home() / "solo.json", self.record.to_json() | {"proven": self.proven})

    def hint(self) -> tuple[str | None, bool]:
        """A move, and whether it leads to a win. It follows one line, so hints never go round in circles. Slow."""
        require_solver()
        from crescent_shared.solver.search import solve

        game, line = self.game, self._line
        if not line:
            line = solve(game, HINT_SECONDS).moves
            self._line = line if game is self.game else []
        return line[0] if line else None, game.play_all(line).state == "won"


def new_deal(seed: str | None, rules: Rules, winnable: bool | None) -> tuple[Record, bool]:
    """A deal, and whether it is proven winnable. Slow when it has to search."""
    if winnable is None:
        winnable = seed is None and rules.often_winnable and has_solver()
    if not winnable:
        return Record(seed or secrets.token_hex(4), rules), False
    require_solver()
    from crescent_shared.solver.search import prepare, solve

    prepare()
    give_up_at = monotonic() + SEARCH_SECONDS
    while monotonic() < give_up_at:
        record = Record(seed or secrets.token_hex(4), rules)
        if solve(record.start(), SEARCH_SECONDS if seed else SECONDS_A_DEAL, shorten=False).solved:
            return record, True
        if seed:
            break
    raise Refusal(Code.NO_DEAL, "No winnable deal was found in time. Try other rules, or --no-winnable.")


def outcomes() -> Iterator[dict[str, Any]]:
    """Of every ended game, oldest first."""
    path = files.home() / "solo-games.jsonl"
    for line in path.read_text("utf-8", "replace").splitlines() if path.exists() else ():
        try:
            game = json.loads(line)
            yield {key: game[key] for key in ("state", "home", "time_ms")}
        except (ValueError, KeyError, TypeError):
            continue
    if (solo := Solo.saved()) and solo.game.state != "playing":
        yield solo.outcome()


def statistics() -> dict[str, int | None]:
    games = list(outcomes())
    wins = [game["time_ms"] for game in games if game["state"] == "won"]
    return {
        "games": len(games),
        "won": len(wins),
        "average_home": round(sum(game["home"] for game in games) / len(games)) if games else None,
        "best_time_ms": min(wins, default=None),
    }
