"""What `crescent replay` steps through: the runs of a file of records, or of a finished race."""

from collections.abc import Iterator
from pathlib import Path

from crescent_cli.options import _
from crescent_cli.text.game import move_words
from crescent_shared.codes import LocalCode
from crescent_shared.figures import clock
from crescent_shared.game.record import Record, split_records
from crescent_shared.language import Refusal
from crescent_shared.solver import require_solver

MOST_RUNS = 32
REVIEW_SECONDS = 1


class Replay:
    def __init__(self, name: str, record: Record) -> None:
        """Raises a Refusal if the record has an illegal move."""
        self.name, self.record, self.games = name, record, list(record.games())

    def time_of(self, step: int) -> int:
        """A record without times is shown at a move a second."""
        return self.record.times[step - 1] if self.record.times and step else step * 1000

    @property
    def curve(self) -> list[tuple[int, int]]:
        return [(self.time_of(step), game.home) for step, game in enumerate(self.games)]


def records_in(data: bytes) -> Iterator[tuple[int, Record]]:
    for line, record in split_records(data):
        if isinstance(record, Refusal):
            raise Refusal(LocalCode.BAD_RECORD, "line {line}: {why}", line=line, why=record.text)
        yield line, record


def from_file(path: Path, data: bytes) -> list[Replay]:
    """The last runs of the file, the newest first."""
    found = reversed(list(records_in(data))[-MOST_RUNS:])
    return [Replay(_("{file}, line {line}", file=path.name, line=line), record) for line, record in found]


def reviewed(replay: Replay) -> tuple[str, Replay | None, int]:
    """What the solver makes of a run; the run as it could have gone on; and the move where the two part. Slow."""
    require_solver()
    from crescent_shared.solver.review import review

    found, record = review(replay.record, REVIEW_SECONDS), replay.record
    if found is None:
        return _("The solver found no win in this deal, even from the start. There may still be one."), None, 0
    if not found.line:
        return _("This game was won."), None, 0
    better = Record(record.deal, record.rules, (*record.moves[: found.after_move], *found.line))
    verdict = _(
        "The solver last found a win after move {move} of {moves}.", move=found.after_move, moves=len(record.moves)
    )
    return verdict, Replay(_("{name}, with the solver's line", name=replay.name), better), found.after_move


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
