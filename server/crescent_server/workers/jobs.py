"""The worker process: a job on each line of input, its answer on a line of output. Its argument is for `nice`."""

import json
import os
import signal
import sys
import threading
import time
from base64 import b64decode
from collections.abc import Callable
from dataclasses import asdict
from random import Random
from typing import Any

from crescent_shared.game.course import parting
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.puzzles.maker import make_puzzle
from crescent_shared.puzzles.puzzle import puzzle_called
from crescent_shared.solver.advice import Advice
from crescent_shared.solver.work import seconds_of
from crescent_shared.start_up import collect_seldom

# Each job imports what it needs: pairing must not wait for the solver to compile.


def load() -> None:
    from crescent_shared.solver.search import prepare

    prepare()


def solve(seed: str, rules: dict[str, Any], target: int, seconds: float) -> tuple[bool, float]:
    """Whether it was won, and the seconds of work that were spent."""
    from crescent_shared.solver.search import solve_by_work

    solution = solve_by_work(Game.from_seed(seed, Rules(**rules), target), seconds, shorten=False)
    return solution.solved, seconds_of(solution.expanded)


def plan(seed: str, rules: dict[str, Any], target: int, level: Any, time_limit: int) -> list[tuple[int, str]]:
    from crescent_shared.solver.bots import plan_run

    return plan_run(Game.from_seed(seed, Rules(**rules), target), level, time_limit, Random())


def hint(record: dict[str, Any], advice: list[Any] | None) -> object:
    from crescent_shared.solver.hints import hint

    return hint(Record.from_json(record), Advice(*advice) if advice else None)


def review(record: dict[str, Any], winners: dict[str, Any] | None, findings: dict[str, Any] | None) -> object:
    """One slice of it."""
    from crescent_shared.solver.review import Findings, Review

    run = Record.from_json(record)
    review = Review(run, Findings(**findings) if findings else None)
    report = review.think()
    return {
        "report": report,
        "parting": parting(run, Record.from_json(winners)) if winners else None,
        "findings": asdict(review.findings) if report.progress < 1 else None,
    }


def follows_solver(record: dict[str, Any]) -> bool:
    from crescent_shared.solver.likeness import follows_solver

    return follows_solver(Record.from_json(record))


def pair(players: list[Any], rounds_left: int) -> list[list[str]]:
    from crescent_server.tournaments.formats.base import SwissPlayer
    from crescent_server.tournaments.formats.swiss_matching import pair

    return pair([SwissPlayer(*player) for player in players], rounds_left)


def roster_names(file: str, language: str) -> tuple[list[str] | None, str | None]:
    """The names, or else why the file is refused."""
    from crescent_shared.roster import read_roster

    try:
        return read_roster(b64decode(file)), None
    except Refusal as refusal:
        return None, refusal.text.render(language)


def roster_reading(file: str, language: str, choices: dict[str, Any]) -> tuple[object, str | None]:
    """The fields of the reply, or else why the file is refused."""
    from crescent_shared.roster import Choices, read

    try:
        reading = read(b64decode(file), Choices(**choices)._replace(columns=tuple(choices["columns"])))
    except Refusal as refusal:
        return None, refusal.text.render(language)
    fields = {
        **reading.choices._asdict(),
        "names": reading.names,
        "all_columns": [column._asdict() for column in reading.columns],
        "sheets": reading.sheets,
        "doubts": [{"about": doubt.about, "text": doubt.text.render(language)} for doubt in reading.doubts],
        "problem": reading.problem.text.render(language) if reading.problem else None,
    }
    return fields, None


def puzzle(seed: str, moves: int) -> dict[str, Any]:
    return make_puzzle(seed, moves).to_json()


def puzzle_solution(code: str, preferred: list[str]) -> list[str] | None:
    """None if there is no such puzzle."""
    try:
        found = puzzle_called(code)
    except Refusal:
        return None
    return preferred if found.is_solved_by(preferred) else found.line_from(found.position)


JOBS: dict[str, Callable[..., object]] = {
    job.__name__: job
    for job in (
        load,
        solve,
        plan,
        hint,
        review,
        follows_solver,
        pair,
        roster_names,
        roster_reading,
        puzzle,
        puzzle_solution,
    )
}


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def main() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's business
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    for line in sys.stdin:
        job, arguments = json.loads(line)
        try:
            print(json.dumps(JOBS[job](**arguments)), flush=True)
        except BrokenPipeError:  # the server has died
            os._exit(0)


if __name__ == "__main__":
    main()
