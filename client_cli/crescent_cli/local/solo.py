"""Solo play, offline. The game in hand is saved after every move; ended ones are appended to a file of records."""

import json
import secrets
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from time import monotonic
from typing import Any

from crescent_cli.local import files
from crescent_shared.codes import Code, Illegal
from crescent_shared.game.course import standing_moves
from crescent_shared.game.effort import Effort, effort_within
from crescent_shared.game.modes import MODES, ModeName, mode_called
from crescent_shared.game.places import UNDO
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.record import Record
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.solver import has_solver, require_solver
from crescent_shared.solver.advice import Advice, Hint

SECONDS_A_DEAL = 0.5
SEARCH_SECONDS = 30
ENDED_GAMES = "solo-games.jsonl"


class Solo:
    def __init__(
        self, record: Record, proven: bool = False, mode: ModeName | None = None, aided: bool | None = None
    ) -> None:
        """A game that is given moves to begin with is `aided`, as one is by undo or a hint."""
        self.aided = bool(record.moves) if aided is None else aided
        self.was_taken_up = bool(record.moves)  # then its time is not its player's
        self.record = record if record.times is not None else replace(record, times=(0,) * len(record.moves))
        self.proven, self.mode = proven, mode
        self.game = record.start().play_all(record.moves)
        self.advice: Advice | None = None
        self._as_saved: dict[str, Any] = {}
        self._began = monotonic() - max(self.record.times or [0]) / 1000

    @classmethod
    def saved(cls) -> "Solo | None":
        path = files.home() / "solo.json"
        if not (data := files.load(path)):
            return None
        try:
            proven, aided = data.get("proven") is True, data.get("aided") is not False
            solo = cls(Record.from_json(data), proven, mode_called(data.get("mode")), aided)
        except Refusal as refusal:
            raise files.damaged(path) from refusal
        solo.was_taken_up, solo._as_saved = data.get("taken_up") is True, data
        return solo

    @classmethod
    def begin(cls, record: Record, proven: bool = False, mode: ModeName | None = None) -> "Solo":
        """The game that was in hand goes to the statistics, whole."""
        solo, before = cls(record, proven, mode), cls.saved()
        if before:
            before._put_away()
        solo._save()
        return solo

    def _put_away(self) -> None:
        if self.record.moves:
            effort = {"mode": self.mode, "effort": self.effort, "taken_up": self.was_taken_up}
            files.append(files.home() / ENDED_GAMES, self.record.to_json() | self.outcome() | effort)

    @classmethod
    def again(cls, record: Record, moves: int, line: list[str] | None = None) -> "Solo":
        """From the position after that many moves. The hints follow `line`, if one is known."""
        start, before = record.with_moves(standing_moves(record.moves[:moves])), cls.saved()
        if before and before.record.with_moves(()) == record.with_moves(()):
            solo = cls.begin(start, before.proven, before.mode)
        else:
            solo = cls.begin(start)
        solo.advice = Advice.at(solo.game, line) if line else None
        return solo

    def fits(self, seed: str | None, rules: Rules | None, target: int | None, mode: ModeName | None) -> bool:
        """Whether this is the game that was asked for. What was left out fits anything."""
        own = self.record.deal, self.record.rules, self.record.target, self.mode
        return all(asked in (None, has) for asked, has in zip((seed, rules, target, mode), own, strict=True))

    def restarted(self) -> "Solo":
        return Solo.begin(self.record.with_moves(()), self.proven, self.mode)

    @property
    def is_under_way(self) -> bool:
        return bool(self.record.moves) and self.game.state == "playing"

    @property
    def can_undo(self) -> bool:
        """Whatever the rules say, unless it would let the player peek."""
        return not self.game.rules.face_down

    @property
    def home_in_time(self) -> int | None:
        """Once the clock of its way to play would have run out: the score by then."""
        limit_ms = MODES[self.mode].time_limit * 1000 if self.mode else None
        if limit_ms is None or self.elapsed_ms < limit_ms:
            return None
        moves_in_time = bisect_left(self.record.times or (), limit_ms)
        return max(game.home for game in islice(self.record.games(), moves_in_time + 1))

    @property
    def elapsed_ms(self) -> int:
        if self.game.state != "playing":
            return max(self.record.times or [0])
        return int((monotonic() - self._began) * 1000)

    @property
    def effort(self) -> Effort | None:
        """What it counts for among the bests."""
        if self.aided or self.mode is None:
            return None
        homes = (game.home for game in islice(self.record.games(), 1, None))
        return effort_within(homes, self.record.times or (), MODES[self.mode].time_limit)

    def beats_the_best(self) -> bool:
        earlier, effort = self.mode and _bests_of_ended_games().get(self.mode), self.effort
        return bool(earlier and effort and effort.beats(earlier))

    def outcome(self) -> dict[str, Any]:
        return {"state": self.game.state, "home": self.game.home, "time_ms": max(self.record.times or [0])}

    def play(self, move: str) -> None:
        self._follow_the_file()
        moves, times = self.record.moves, self.record.times or ()
        if move == UNDO and self.can_undo and not self.game.rules.undo:
            if not moves:
                raise Refusal(Illegal.NOTHING_TO_UNDO, "There is no move to undo.")
            # The move leaves the record, which so stays legal under its own rules.
            self.record = replace(self.record, moves=moves[:-1], times=times[:-1])
            self.game = self.record.start().play_all(self.record.moves)
        else:
            time_ms, self.game = self.elapsed_ms, self.game.play(move)
            self.record = replace(self.record, moves=(*moves, move), times=(*times, time_ms))
        self.aided |= move == UNDO
        self._save()

    def _follow_the_file(self) -> None:
        """There is one game in hand, and another terminal may have played on in it, or ended it for a new one."""
        if files.load(files.home() / "solo.json") == self._as_saved or not (saved := Solo.saved()):
            return
        if saved.record != self.record:
            vars(self).update(vars(saved))
            raise Refusal(Code.SEQ_CONFLICT, "The saved game has changed elsewhere. This is how it stands.")
        self.aided |= saved.aided

    def _save(self) -> None:
        about = {"proven": self.proven, "mode": self.mode, "aided": self.aided, "taken_up": self.was_taken_up}
        files.save(files.home() / "solo.json", data := self.record.to_json() | about)
        self._as_saved = data

    def hint(self) -> Hint:
        """Slow."""
        require_solver()
        from crescent_shared.solver.hints import hint

        found = hint(self.record, self.advice)
        self._follow_the_file()
        self.advice, self.aided = found.advice, True
        self._save()
        return found


def has_game_under_way() -> bool:
    """If so, the player is asked before another begins."""
    saved = Solo.saved()
    return saved is not None and saved.is_under_way


def new_deal(seed: str | None, rules: Rules, winnable: bool | None, target: int = ALL_HOME) -> tuple[Record, bool]:
    """A deal, and whether it is proven winnable. Slow when it has to search."""
    if winnable is None:
        winnable = seed is None and rules.often_winnable and has_solver()
    if not winnable:
        return Record(seed or secrets.token_hex(4), rules, target=target), False
    require_solver()
    from crescent_shared.solver.search import prepare, solve

    prepare()
    give_up_at = monotonic() + SEARCH_SECONDS
    while monotonic() < give_up_at:
        record = Record(seed or secrets.token_hex(4), rules, target=target)
        if solve(record.start(), SEARCH_SECONDS if seed else SECONDS_A_DEAL, shorten=False).solved:
            return record, True
        if seed:
            break
    raise Refusal(Code.NO_DEAL, "No winnable deal was found in time. Try other rules, or --no-winnable.")


def deal_of_mode(mode: ModeName) -> tuple[Record, bool]:
    return new_deal(None, MODES[mode].rules, None, MODES[mode].target)


def _ended_games() -> Iterator[dict[str, Any]]:
    """Oldest first. A line that was cut short is passed over."""
    path = files.home() / ENDED_GAMES
    for line in path.read_text("utf-8", "replace").splitlines() if path.exists() else ():
        with suppress(ValueError):
            if isinstance(game := json.loads(line), dict):
                yield game


def _bests_of_ended_games() -> dict[ModeName, Effort]:
    found: dict[ModeName, Effort] = {}
    for game in _ended_games():
        match mode_called(game.get("mode")), game.get("effort"):
            case mode, [int(home), int(time_ms)] if mode and Effort(home, time_ms).beats(found.get(mode)):
                found[mode] = Effort(home, time_ms)
    return found


def bests() -> dict[ModeName, Effort]:
    """With the game in hand."""
    found, solo = _bests_of_ended_games(), Solo.saved()
    if solo and solo.mode and (effort := solo.effort) and effort.beats(found.get(solo.mode)):
        found[solo.mode] = effort
    return found


def latest_records(most: int) -> list[Record]:
    """The newest first, with the game in hand."""
    records = []
    for game in deque(_ended_games(), most):
        with suppress(Refusal):
            records.append(Record.from_json(game))
    if (solo := Solo.saved()) and solo.record.moves:
        records.append(solo.record)
    return records[::-1][:most]


def outcomes() -> Iterator[dict[str, Any]]:
    """Of every ended game, oldest first."""
    yield from (game for game in _ended_games() if game.keys() >= {"state", "home", "time_ms"})
    if (solo := Solo.saved()) and solo.game.state != "playing":
        yield solo.outcome() | {"taken_up": solo.was_taken_up}


def statistics() -> dict[str, int | None]:
    games = list(outcomes())
    wins = [game for game in games if game["home"] == ALL_HOME]  # a lower target solves nothing
    return {
        "games": len(games),
        "won": len(wins),
        "average_home": round(sum(game["home"] for game in games) / len(games)) if games else None,
        "best_time_ms": min((game["time_ms"] for game in wins if not game.get("taken_up")), default=None),
    }
