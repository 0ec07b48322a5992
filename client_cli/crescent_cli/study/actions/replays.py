"""What `crescent replay` steps through: the runs of a file of records, of a finished race, or solo games."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from crescent_cli.local.solo import Solo, latest_records
from crescent_cli.options import _, options
from crescent_cli.table.text import move_words
from crescent_shared.codes import LocalCode
from crescent_shared.figures import clock
from crescent_shared.game.course import Parting, parting, standing_moves
from crescent_shared.game.record import Record, split_records
from crescent_shared.game.verdict import played_out
from crescent_shared.language import Refusal
from crescent_shared.solver import require_solver
from crescent_shared.solver.report import Report

MOST_RUNS = 32


class Replay:
    def __init__(self, name: str, record: Record, *, is_winner: bool = False, is_anothers: bool = False) -> None:
        """Raises a Refusal if the record has an illegal move."""
        self.name, self.record, self.games = name, record, list(record.games())
        self.is_winner, self.is_anothers = is_winner, is_anothers  # of a race's runs
        self.report: Report | None = None

    def time_of(self, step: int) -> int:
        """A record without times is shown at a move a second."""
        return self.record.times[step - 1] if self.record.times and step else step * 1000

    def step_at(self, time_ms: int) -> int:
        return bisect_right(range(len(self.games)), time_ms, key=self.time_of) - 1

    @property
    def curve(self) -> list[tuple[int, int]]:
        return [(self.time_of(step), game.home) for step, game in enumerate(self.games)]


def top_of(replays: list[Replay]) -> int:
    """Of their chart."""
    return max(replay.record.target for replay in replays)


def records_in(data: bytes) -> Iterator[tuple[int, Record]]:
    for line, record in split_records(data):
        if isinstance(record, Refusal):
            raise Refusal(LocalCode.BAD_RECORD, "line {line}: {why}", line=line, why=record.text)
        yield line, record


def legal(line: int, record: Record) -> Record:
    _game, error = played_out(record, options.lang)
    if error:
        raise Refusal(
            LocalCode.BAD_RECORD,
            "line {line}: move {move} is illegal. {why}",
            line=line,
            move=error["move"],
            why=error["message"],
        )
    return record


def from_file(path: Path, data: bytes) -> list[Replay]:
    """The last runs of the file, the newest first."""
    found = list(records_in(data))
    has_one_a_line = len(dict(found)) == len(found)

    def title(number: int, line: int) -> str:
        if has_one_a_line:
            return _("{file}, line {line}", file=path.name, line=line)
        return _("{file}, game {number}", file=path.name, number=number)

    latest = reversed(list(enumerate(found, 1))[-MOST_RUNS:])
    return [Replay(title(number, line), legal(line, record)) for number, (line, record) in latest]


def solo_replays() -> list[Replay]:
    """The newest first."""
    replays: list[Replay] = []
    for record in latest_records(MOST_RUNS):
        with suppress(Refusal):
            replays.append(Replay(_("Solo game {number}", number=len(replays) + 1), record))
    return replays


def reviewed(replay: Replay) -> Iterator[Report]:
    """Better and better reports, each of which is slow. The last one is kept."""
    if replay.report and replay.report.progress == 1:
        yield replay.report
        return
    require_solver()
    from crescent_shared.solver.review import reports

    for report in reports(replay.record):
        replay.report = report
        yield report


def parting_from_winner(replay: Replay, replays: list[Replay]) -> tuple[Parting, Replay] | None:
    winner = next((other for other in replays if other.is_winner and other is not replay), None)
    found = parting(replay.record, winner.record) if winner else None
    return (found, winner) if found and winner else None


def better_line(replay: Replay, step: int) -> tuple[Replay, int] | None:
    """The game as the solver would have gone on after that step, if that is a turning point, and its step there."""
    for point in replay.report.turning_points if replay.report else ():
        if point.move == step + 1:
            before = standing_moves(replay.record.moves[:step])
            record = replace(replay.record, moves=(*before, *point.line), times=None)
            return Replay(_("The better line"), record), len(before)
    return None


def try_again(replay: Replay, step: int) -> Solo:
    points = replay.report.turning_points if replay.report else ()
    return Solo.again(replay.record, step, next((point.line for point in points if point.move == step + 1), None))


def step_words(replay: Replay, step: int) -> str:
    moves = replay.record.moves
    where = _(
        "{name}: move {step} of {moves}, {time}",
        name=replay.name,
        step=step,
        moves=len(moves),
        time=clock(replay.time_of(step)),
    )
    if step == len(moves):
        return where
    return where + _(". Next: {move}", move=move_words(replay.games[step].position, moves[step]))
