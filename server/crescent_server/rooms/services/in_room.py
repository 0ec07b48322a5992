"""Acting in the room that one looks at."""

from collections.abc import Callable, Sequence
from functools import partial

from crescent_server.engine.cache import Submission
from crescent_server.hosting.node import Node
from crescent_server.race import chat, moves, phases, rematch, seating, views
from crescent_server.race.results import bot_id
from crescent_server.race.state import not_seated
from crescent_server.randomness import new_id
from crescent_server.rooms.hosted.viewer import Viewer
from crescent_server.runtime.pacing import in_background
from crescent_server.services.live_actor import LiveActor, Visit
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

MOST_IGNORED = 200


def play(
    node: Node, actor: LiveActor, batch: Sequence[requests.Move], answer: Callable[[list[moves.Verdict]], None]
) -> None:
    """Calls `answer` once, with a verdict for each move. A task for each move would cost as much as refereeing it."""
    visit = actor.visit
    if visit is None or not visit.viewer.seated:
        return answer([not_seated()] * len(batch))
    if visit.viewer.conflicted:
        return answer([moves.seq_conflict()] * len(batch))

    command = moves.play(visit.viewer.sender, batch, node.config.moves_per_run)
    visit.room.submit(Submission(command, partial(_moves_stored, visit.viewer, batch, answer), survives_outage=True))


def _moves_stored(
    viewer: Viewer,
    batch: Sequence[requests.Move],
    answer: Callable[[list[moves.Verdict]], None],
    outcome: list[moves.Verdict] | Refusal,
) -> None:
    verdicts: list[moves.Verdict] = [outcome] * len(batch) if isinstance(outcome, Refusal) else outcome
    last = verdicts[-1]
    viewer.conflicted = isinstance(last, Refusal) and last.code == Code.SEQ_CONFLICT
    answer(verdicts)


def race_in_view(actor: LiveActor) -> str | None:
    visit = actor.last_visit
    room = visit.room.state if visit else None
    return room.record.deal.race if room else None


async def ready(_node: Node, actor: LiveActor, request: requests.Ready) -> replies.Room:
    visit = actor.require_visit()
    if request.ready:
        rematch.require_no_block(visit.room.current, actor.account.blocked)
    await visit.room.run(phases.ready(visit.viewer.sender, request.ready))
    return visit.view()


async def start(_node: Node, actor: LiveActor, request: requests.Start) -> replies.Room:
    visit = actor.require_visit()
    actor.take_game()
    await visit.room.review_attempt()
    await visit.room.run(phases.start(visit.viewer.sender, request.force))
    return visit.view()


async def stop(_node: Node, actor: LiveActor, request: requests.Stop) -> replies.Room:
    visit = actor.require_visit()
    await visit.room.run(phases.stop(visit.viewer.sender, request.race))
    return visit.view()


async def end(_node: Node, actor: LiveActor, _: requests.End) -> replies.Room:
    visit = actor.require_visit()
    await visit.room.run(phases.end(visit.viewer.sender))
    return visit.view()


async def ask_rematch(node: Node, actor: LiveActor, request: requests.Rematch) -> replies.Room:
    veil, visit = await node.ledger.veil(), actor.require_visit()
    room, fresh = visit.room.current, veil.new_deal(visit.room.code)
    rematch.require_no_block(room, actor.account.blocked)
    if room.record.origin.has_hostless_rematch():  # it will start with no `start`
        actor.take_game()
        if actor.waiter:
            actor.waiter.leave()
        if room.phase == "finished":
            fresh = await node.dealer.at_once(fresh, room.record.settings.rules)
    elif request.ready and room.has_brisk_rematch and room.record.host == actor.account.id:  # likewise
        actor.take_game()
    if request.next_bot:
        node.dealer.solver.require_space_for(actor.account.id)
    await visit.room.run(rematch.rematch(visit.viewer.sender, request, fresh, bot_id(new_id())))
    return visit.view()


async def result_seen(_node: Node, actor: LiveActor, _: requests.ResultSeen) -> replies.Room:
    visit = actor.require_visit()
    await visit.room.run(rematch.see_result(visit.viewer.sender))
    return visit.view()


async def configure(node: Node, actor: LiveActor, request: requests.Configure) -> replies.Room:
    veil, visit = await node.ledger.veil(), actor.require_visit()
    await visit.room.run(phases.configure(visit.viewer.sender, request.settings, veil.new_deal(visit.room.code)))
    await visit.room.offer()
    return visit.view()


async def kick(_node: Node, actor: LiveActor, request: requests.Kick) -> replies.Room:
    visit = actor.require_visit()
    await visit.room.run(seating.kick(visit.viewer.sender, request.player))
    return visit.view()


async def add_bot(node: Node, actor: LiveActor, request: requests.AddBot) -> replies.Room:
    node.dealer.solver.require_space_for(actor.account.id)
    visit = actor.require_visit()
    await visit.room.run(seating.add_bot(visit.viewer.sender, bot_id(new_id()), request.level))
    await node.ledger.players.choose_bot(actor.account, request.level)
    return visit.view()


async def mute(_node: Node, actor: LiveActor, request: requests.Mute) -> replies.Room:
    visit = actor.require_visit()
    for_everyone = await visit.room.run(chat.mute(visit.viewer.player, request.player, request.muted))
    if not for_everyone:
        visit.viewer.ignored.discard(request.player)
        if request.muted and len(visit.viewer.ignored) < MOST_IGNORED:
            visit.viewer.ignored.add(request.player)
    return visit.view()


async def say(actor: LiveActor, visit: Visit, text: str) -> replies.Chat:
    hosted, viewer = visit
    if not actor.quota.take_chat_line():
        raise Refusal(Code.LIMIT, "You are chatting too fast. Wait a few seconds.")
    # Their download and their deletion find rooms by this list, which keeps a seat only where there is a rematch.
    if not (viewer.seated and hosted.current.record.origin.has_rematch()):
        await hosted.facilities.ledger.note_seats([(viewer.player, hosted.code)], hosted.committer.now())
    await hosted.run(chat.say(viewer.player, text))
    room = hosted.current
    viewer.said = next((line.number for line in reversed(room.record.chat) if line.player == viewer.player), 0)
    person = replies.Person(id=viewer.player, name=room.names.get(viewer.player, actor.account.public_name))
    return replies.Chat(
        room=hosted.code, number=viewer.said, player=person, text=text.strip(), tournament=room.record.origin.chat_of()
    )


async def own_run(_node: Node, actor: LiveActor, _: requests.OwnRun) -> replies.OwnRun:
    await actor.quota.wait_turn()
    hosted, viewer = actor.require_visit()
    race = hosted.current.race
    run = race.runs.get(viewer.player) if race and race.began_at is not None else None
    if race is None or run is None or hosted.current.has_open_run(viewer.player):
        raise Refusal(Code.WRONG_PHASE, "You have no finished run in this room.")
    return await in_background(views.own_run_view, race, run)


async def leave(_node: Node, actor: LiveActor, request: requests.Leave) -> replies.Left:
    if request.room and (actor.visit is None or actor.visit.room.code != request.room):
        return replies.Left(room=request.room)
    hosted, viewer = actor.require_visit()
    await hosted.run(seating.leave(viewer.sender))
    actor.look_away()
    return replies.Left(room=hosted.code)
