"""The overview, asked for once or followed."""

from typing import NamedTuple

from crescent_server.home.calls import calls_to
from crescent_server.hosting.census import Figures
from crescent_server.hosting.node import Node
from crescent_server.modes.challenge import services as challenge
from crescent_server.modes.daily import services as daily
from crescent_server.race import views
from crescent_server.race.state import Room
from crescent_server.rooms.services import directory
from crescent_server.services.actor import Actor
from crescent_server.services.calling import admit
from crescent_server.services.live_actor import LiveActor
from crescent_server.tournaments.services import participants
from crescent_server.tournaments.views.tournament_views import own_tournament
from crescent_shared.protocol import replies, requests

TOURNAMENTS, CHALLENGES, ANSWERED, ATTEMPTS = 8, 8, 4, 10
_CLOCKS = {"daily": {"next_ms", "time_limit_ms"}}  # a client counts these down by itself


class _Reading(NamedTuple):
    overview: replies.Overview
    rooms: list[str]  # the codes of those that it tells of, the latest first


async def overview(node: Node, actor: Actor, request: requests.Overview) -> replies.Overview:
    await actor.quota.wait_turn()
    reading = await _read(node, actor)
    if request.follow is not None and isinstance(actor, LiveActor):
        actor.follow_overview(FollowedOverview(node, actor, reading) if request.follow else None)
    return reading.overview


def _crowd(figures: Figures, actor: Actor) -> dict[str, object]:
    rivals = figures.rivals_for(actor.account if actor.signed_in else None)
    return {"online": figures.online, "waiting": len(figures.tickets), "waiting_for": rivals, "racing": figures.racing}


async def _read(node: Node, actor: Actor) -> _Reading:
    lists: dict[str, object] = {"rooms": [], "tournaments": [], "challenges": [], "challenged": []}
    today = await daily.state_of(node, actor)
    reply = replies.Overview.model_validate(lists | _crowd(await node.census.figures(), actor) | {"daily": today})
    if (player := actor.id) is None:
        return _Reading(reply, [])

    challenges, reply.bot_level = node.ledger.challenges, actor.account.bot_level
    rooms = (await directory.rooms_of(node, player, with_news=True))[::-1]
    heats = (room.record.origin.provenance().tournament for room in rooms)
    own = await participants.own(node, actor, participants.MOST_LISTED, [heat[0] for heat in heats if heat])
    reply.tournaments = [row for index, row in enumerate(own) if index < TOURNAMENTS or row.phase != "finished"]
    reply.challenges = await challenge.listed(node, player, challenges.sent_by(player), CHALLENGES, ATTEMPTS)
    reply.challenged = await challenge.listed(node, player, challenges.sent_to(player), CHALLENGES, ATTEMPTS)
    reply.answered = await challenge.listed(node, player, challenges.answered_by(player), ANSWERED, 1)
    reply.refund = await node.ledger.refunds.unseen(player)
    reply.last_mode = (await node.ledger.archive.stats(player)).last_mode
    _show_rooms(reply, actor, rooms)
    return _Reading(reply, [room.record.code for room in rooms])


def _show_rooms(reply: replies.Overview, actor: Actor, rooms: list[Room]) -> None:
    player = actor.account.id
    reply.rooms = [views.held_seat(room, player) for room in rooms if directory.is_held(room, player)]
    reply.calls = calls_to(player, actor.account.blocked, actor.language, reply, rooms)


class FollowedOverview:
    def __init__(self, node: Node, actor: LiveActor, reading: _Reading) -> None:
        self.is_stale = False
        self._node, self._actor, self._reading = node, actor, reading
        self._told = reading.overview.model_dump(exclude=_CLOCKS)
        self._drawn_from: object = None

    async def read_again(self) -> None:
        node, actor = self._node, self._actor
        reader = Actor(actor.signed_in, language=actor.language)  # who spends none of the connection's quota
        await admit(node, reader, for_visitors=True)
        self._reading, self._drawn_from = await _read(node, reader), None

    def tell_changes(self, figures: Figures | None) -> None:
        """Asking the node for a log also keeps it in memory, and so current."""
        node, actor, (reply, codes) = self._node, self._actor, self._reading
        rooms = [node.room(code) for code in codes]
        events = {
            row.tournament: node.tournament(row.tournament) for row in reply.tournaments if row.phase != "finished"
        }
        visit = actor.visit
        if figures and not (visit and visit.room.state and visit.room.state.is_waiting_on(visit.viewer.player)):
            vars(reply).update(_crowd(figures, actor))  # nobody in a race needs these
        versions = [room.state and room.audience.changes for room in rooms], [one.version for one in events.values()]
        source = (*versions, reply.online, reply.racing, reply.waiting, reply.waiting_for)
        if source == self._drawn_from:
            return
        self._drawn_from = source
        if player := actor.id:
            fresh = {code: own_tournament(one.state, player) for code, one in events.items() if one.state}
            reply.tournaments = [row for old in reply.tournaments if (row := fresh.get(old.tournament, old))]
            _show_rooms(reply, actor, [room.state for room in rooms if room.state])
        if (fields := reply.model_dump(exclude=_CLOCKS)) != self._told:
            self._told = fields
            vars(reply.daily).update(daily.clocks(node.committer.moment()))
            actor.tell(reply)
