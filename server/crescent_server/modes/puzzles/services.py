"""Setting a puzzle, judging an answer, and counting tries."""

from crescent_server.hosting.node import Node
from crescent_server.randomness import new_seed
from crescent_server.services.actor import Actor
from crescent_shared.protocol import replies, requests
from crescent_shared.puzzles.chance import tag_of
from crescent_shared.puzzles.maker import DAILY_MOVES
from crescent_shared.puzzles.progress import Progress, Try
from crescent_shared.puzzles.puzzle import no_such_puzzle


async def puzzle(node: Node, actor: Actor, request: requests.Puzzle) -> replies.Puzzle:
    await actor.quota.wait_turn()
    if request.daily:
        seed, moves = node.committer.moment().day, DAILY_MOVES
    else:
        progress = await node.ledger.puzzles.of(actor.id) if actor.id else Progress()
        seed, moves = new_seed(), request.level or progress.level
    return replies.Puzzle(**await node.dealer.puzzler.run(actor.id, "puzzle", seed=seed, moves=moves))


async def answer(node: Node, actor: Actor, request: requests.PuzzleAnswer) -> replies.PuzzleAnswer:
    await actor.quota.wait_turn()
    line = await node.dealer.puzzler.run(actor.id, "puzzle_solution", code=request.puzzle, preferred=request.moves)
    if line is None:
        raise no_such_puzzle()
    solved = line == request.moves
    if actor.id:
        await node.ledger.puzzles.count(actor.id, [Try(tag_of(request.puzzle), len(line), solved=solved)])
    return replies.PuzzleAnswer(solved=solved, line=line)


async def progress(node: Node, actor: Actor, request: requests.PuzzleProgress) -> replies.PuzzleProgress:
    await actor.quota.wait_turn()
    tries = [Try(**one.model_dump()) for one in request.tries]
    return replies.PuzzleProgress.of(await node.ledger.puzzles.count(actor.account.id, tries))
