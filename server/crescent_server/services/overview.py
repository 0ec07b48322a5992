"""The first screen: what is the player's own, and who is about."""

from crescent_server.hosting.node import Node
from crescent_server.modes.challenge import services as challenge
from crescent_server.modes.daily import services as daily
from crescent_server.race import views
from crescent_server.rooms.services import directory
from crescent_server.services.actor import Actor
from crescent_server.tournaments.services import participants
from crescent_shared.protocol import replies, requests

TOURNAMENTS, CHALLENGES, ATTEMPTS = 8, 8, 10


async def overview(node: Node, actor: Actor, _: requests.Overview) -> replies.Overview:
    await actor.quota.wait_turn()
    figures = await node.census.figures()
    reply = replies.Overview(
        rooms=[],
        tournaments=[],
        challenges=[],
        challenged=[],
        daily=await daily.state_of(node, actor),
        online=figures.online,
        waiting=sum(figures.waiting.values()),
        waiting_for=figures.waiting,
        racing=figures.racing,
    )
    if player := actor.id:
        reply.rooms = [views.held_seat(room, player) for room in reversed(await directory.rooms_of(node, player))]
        own = await participants.own(node, actor, participants.MOST_LISTED, (seat.tournament for seat in reply.rooms))
        reply.tournaments = [row for index, row in enumerate(own) if index < TOURNAMENTS or row.phase != "finished"]
        sent, received = node.ledger.challenges.sent_by(player), node.ledger.challenges.sent_to(player)
        reply.challenges = await challenge.states(node, player, [*dict(await sent.part(CHALLENGES))], ATTEMPTS)
        reply.challenged = await challenge.states(node, player, [*dict(await received.part(CHALLENGES))], ATTEMPTS)
    return reply
