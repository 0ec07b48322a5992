"""Reporting a name, a chat line or a run to the operator."""

import logging

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.reports import QuotedLine, Report
from crescent_server.players.services.blocks import other_player
from crescent_server.race.results import Person
from crescent_server.race.state import no_such_room
from crescent_server.results.services.races import require_run
from crescent_server.services.actor import Actor
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

log = logging.getLogger(__name__)

MOST_OPEN = 20  # of one player's
LINES_BEFORE, LINES_AFTER = 10, 5


async def report(node: Node, actor: Actor, request: requests.Report) -> replies.Reported:
    """The lines come from the room, so nobody can put words in another's mouth."""
    other, reports = await other_player(node, actor, request.player), node.ledger.reports
    if request.race:
        await require_run(node, actor, request.race, other.id)
    chat = await _chat_in(node, actor, request.room) if request.room else []
    theirs = [line.number for line in chat if line.player.id == other.id]
    # If the room no longer has the line, their latest is shown, but not as the one reported.
    shown = request.line if request.line in theirs else max(theirs, default=None)
    is_gone = request.line is not None and all(line.number != request.line for line in chat)
    filed = Report(
        at=node.committer.moment().calendar,
        by=actor.account.id,
        about=Person(id=other.id, name=other.name_for_operator),
        reason=request.reason.strip(),
        room=request.room,
        race=request.race,
        line=request.line if is_gone else shown,
        chat=[] if shown is None else _around(chat, shown),
    ).with_id()
    sent = reports.sent_by(filed.by)
    if await sent.count() >= MOST_OPEN and not await sent.has(filed.id):
        raise Refusal(Code.LIMIT, "Many of your reports still wait for the operator. Try again later.")
    if await reports.file(filed):
        log.info("Report %s: by %s, about %s", filed.id, filed.by, other.id)
    return replies.Reported()


async def _chat_in(node: Node, actor: Actor, code: str) -> list[QuotedLine]:
    """A wrong code is a guess here too, or reports would be a way to search for rooms."""
    if not await node.ledger.seats(actor.account.id).has(code):
        actor.require_guesses_left()
    if (room := await node.room(code).load()) is None:
        raise no_such_room()
    return [
        QuotedLine(number=line.number, player=Person(id=line.player, name=room.names[line.player]), text=line.text)
        for line in room.record.chat
    ]


def _around(chat: list[QuotedLine], number: int) -> list[QuotedLine]:
    return [line for line in chat if number - LINES_BEFORE <= line.number <= number + LINES_AFTER]
