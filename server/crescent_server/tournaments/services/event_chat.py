"""Saying something: in a club night's chat, or else in the room."""

from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.race import chat
from crescent_server.rooms.services import in_room
from crescent_server.services.live_actor import LiveActor, Visit
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.services.organisers import organised
from crescent_server.tournaments.services.participants import follow, listen_to_chat, loaded
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.given_names import ERASED


async def _chat_of(node: Node, actor: LiveActor, hosted: HostedTournament) -> Visit:
    if (visit := await listen_to_chat(node, actor, hosted, must_exist=True)) is None:
        raise Refusal(Code.WRONG_PHASE, "Only a club night has a chat of its own. Talk in a room.")
    return visit


async def say(node: Node, actor: LiveActor, request: requests.Chat) -> replies.Chat:
    """A round of a club night has no chat of its own."""
    room = actor.visit.room.state if actor.visit else None
    code = request.tournament or (room.record.origin.chat_of() if room else actor.chat_followed)
    if code is None:
        return await in_room.say(actor, actor.require_visit(), request.text)
    return await in_room.say(actor, await _chat_of(node, actor, await loaded(node, actor, code)), request.text)


async def mute(node: Node, actor: LiveActor, request: requests.TournamentMute) -> Encoded[replies.Tournament]:
    hosted = await organised(node, actor, request.tournament)
    visit = await _chat_of(node, actor, hosted)
    await visit.room.run(chat.mute_for_everyone(actor.account.id, request.player, request.muted))
    return await follow(node, actor, hosted)


async def muted(node: Node, actor: LiveActor, request: requests.TournamentMuted) -> replies.Muted:
    hosted = await organised(node, actor, request.tournament)
    record = (await _chat_of(node, actor, hosted)).room.current.record
    players = list(record.muted)
    names = await node.facilities.names(players, record.origin.provenance().tournament)
    return replies.Muted(players=[replies.Person(id=one, name=names[one]) for one in players if names[one] != ERASED])
