"""Puzzles, and tries at them that were made with no server."""

from crescent_shared.puzzles.chance import tag_of
from crescent_shared.puzzles.puzzle import puzzle_called
from tests.support.puzzles import fewest_moves, known_puzzle, solution, wrong_start
from tests.walker.checks.base import expect
from tests.walker.table import step


def _note_try(world, person, tag, solved):
    world.memory.puzzles.setdefault(person.id, {}).setdefault(tag, solved)


@step(0.3)
async def puzzle(world):
    if reply := await world.ask(world.anyone(), "puzzle", level=world.pick([2, 3])):
        expect("the puzzle's length", reply["moves"], fewest_moves(reply["position"], reply["rules"]))
        expect("the position in its code", puzzle_called(reply["puzzle"]).position.to_json(), reply["position"])


@step(0.5)
async def puzzle_answer(world):
    person, chosen, is_right = world.anyone(), known_puzzle(world.pick([2, 3, 4])), world.chance(0.6)
    moves = solution(chosen) if is_right else [wrong_start(chosen)]
    if reply := await world.ask(person, "puzzle_answer", puzzle=chosen.code, moves=moves):
        expect("whether it was solved", reply["solved"], is_right)
        _note_try(world, person, tag_of(chosen.code), is_right)


@step(0.7)
async def puzzle_progress(world):
    """Whatever has happened since, each puzzle counts as it was first tried."""
    person, tags = world.player(), [*range(5), tag_of(known_puzzle().code)]
    tries = [{"tag": tag, "moves": 3, "solved": world.chance(0.7)} for tag in world.sample(tags, world.pick([0, 1, 3]))]
    if reply := await world.ask(person, "puzzle_progress", tries=tries):
        for one in tries:
            _note_try(world, person, one["tag"], one["solved"])
        firsts = "".join("+" if solved else "-" for solved in world.memory.puzzles.get(person.id, {}).values())
        runs = list(map(len, firsts.split("-")))
        wanted = len(firsts), sum(runs), runs[-1], max(runs)
        expect("tried, solved and the runs", tuple(map(reply.get, ("tried", "solved", "run", "best_run"))), wanted)
