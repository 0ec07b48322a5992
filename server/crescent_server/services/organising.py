"""What an organiser asks of a tournament."""

import base64
from collections.abc import Callable
from typing import Any

from crescent_server.hosting.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.hosting.tournament import HostedTournament
from crescent_server.pacing import in_background
from crescent_server.race.results import Person
from crescent_server.services import directory
from crescent_server.services.actor import Actor
from crescent_server.services.tournaments import follow, look_up
from crescent_server.tournament import organising
from crescent_server.tournament.organising import NO_CHANGE, Act, Signature
from crescent_server.tournament.state import Entrant, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.naming import by_id
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import check_names, read_roster

Reply = Encoded[replies.Tournament]


async def _perform(
    node: Node,
    actor: Actor,
    request: requests.Act[Any],
    act: Callable[[Tournament], Act],
    *,
    logged_as: str | None = None,
    anyone: bool = False,
) -> HostedTournament:
    by = Person(id=actor.account.id, name=actor.account.name)
    signature = Signature(by, logged_as or request.wire_type().removeprefix("tournament_"), request.reason)
    hosted = await look_up(node, actor, request.tournament)
    while not await hosted.run(organising.perform(signature, act, anyone=anyone)):
        await hosted.conclude()
    return hosted


async def _outsiders(node: Node, who: str) -> list[Person]:
    return [Person(id=found.id, name=found.public_name) for found in await node.ledger.players.fitting(who)]


async def open_next(node: Node, actor: Actor, request: requests.TournamentNext) -> Reply:
    hosted = await _perform(node, actor, request, lambda state: organising.open_next(state, request.round))
    await hosted.wait_until_prepared()
    return await follow(actor, hosted)


async def rerun(node: Node, actor: Actor, request: requests.TournamentRerun) -> Reply:
    hosted = await _perform(node, actor, request, organising.rerun)
    await hosted.wait_until_prepared()
    return await follow(actor, hosted)


async def configure(node: Node, actor: Actor, request: requests.TournamentConfigure) -> Reply:
    return await follow(actor, await _perform(node, actor, request, lambda state: organising.configure(state, request)))


async def pause(node: Node, actor: Actor, request: requests.TournamentPause) -> Reply:
    name = "pause" if request.paused else "resume"
    return await follow(
        actor,
        await _perform(node, actor, request, lambda state: organising.pause(state, request.paused), logged_as=name),
    )


async def _note_entry(node: Node, hosted: HostedTournament, outsiders: list[Person]) -> None:
    """So that their first screen leads to it."""
    inside = {person.id for person in hosted.current.people()}
    await node.ledger.note_entry(hosted.code, [one.id for one in outsiders if one.id in inside], node.committer.now())


async def admit(node: Node, actor: Actor, request: requests.TournamentAdmit) -> Reply:
    outsiders, capacity = await _outsiders(node, request.player), node.config.max_entrants
    hosted = await _perform(
        node, actor, request, lambda state: organising.admit(state, request.player, outsiders, capacity)
    )
    await _note_entry(node, hosted, outsiders)
    return await follow(actor, hosted)


async def add_organiser(node: Node, actor: Actor, request: requests.TournamentOrganiser) -> Reply:
    outsiders = await _outsiders(node, request.player)
    hosted = await _perform(
        node, actor, request, lambda state: organising.add_organiser(state, request.player, outsiders)
    )
    await _note_entry(node, hosted, outsiders)
    return await follow(actor, hosted)


async def withdraw(node: Node, actor: Actor, request: requests.TournamentWithdraw) -> Reply:
    own = by_id(actor.account.id)
    who = request.player if request.player and request.player != actor.id else own
    return await follow(
        actor, await _perform(node, actor, request, lambda state: organising.withdraw(state, who), anyone=who == own)
    )


async def disqualify(node: Node, actor: Actor, request: requests.TournamentDisqualify) -> Reply:
    return await follow(
        actor, await _perform(node, actor, request, lambda state: organising.disqualify(state, request.player))
    )


async def correct(node: Node, actor: Actor, request: requests.TournamentCorrect) -> Reply:
    return await follow(actor, await _perform(node, actor, request, lambda state: organising.correct(state, request)))


async def extend(node: Node, actor: Actor, request: requests.TournamentExtend) -> Reply:
    return await follow(
        actor,
        await _perform(node, actor, request, lambda state: organising.extend(state, request.seconds, request.room)),
    )


async def announce(node: Node, actor: Actor, request: requests.TournamentAnnounce) -> Reply:
    return await follow(
        actor, await _perform(node, actor, request, lambda state: organising.announce(state, request.text))
    )


async def cancel(node: Node, actor: Actor, request: requests.TournamentCancel) -> Reply:
    return await follow(actor, await _perform(node, actor, request, organising.cancel))


async def _roster_names(request: requests.TournamentRoster) -> list[str]:
    if request.file is None:
        return await in_background(check_names, list(enumerate(request.names, 1)))
    try:
        data = base64.b64decode(request.file, validate=True)
    except ValueError as error:
        raise Refusal(Code.BAD_FRAME, "The file must be in base64.") from error
    return await in_background(read_roster, data)


async def roster(node: Node, actor: Actor, request: requests.TournamentRoster) -> replies.Invitations:
    await _perform(node, actor, request, lambda _: NO_CHANGE)  # only an organiser's file is read
    names = await _roster_names(request)

    def add(tournament: Tournament, ids: list[str]) -> Act:
        entrants = [Entrant(id=player, name=name, from_roster=True) for player, name in zip(ids, names, strict=True)]
        return organising.add_roster(tournament, entrants, node.config.max_entrants)

    def trial(tournament: Tournament) -> Act:
        """So that a roster which will be refused makes no accounts."""
        add(tournament, names)
        return NO_CHANGE

    await _perform(node, actor, request, trial)
    actor.take_names(len(names))
    enrolled = await node.ledger.players.enrol(request.tournament, names, node.committer.now())
    await _perform(node, actor, request, lambda state: add(state, [account.id for account, _ in enrolled]))
    invitations = [replies.Invitation(id=account.id, name=account.name, code=secret) for account, secret in enrolled]
    return replies.Invitations(tournament=request.tournament, invitations=invitations)


async def invite(node: Node, actor: Actor, request: requests.TournamentInvite) -> replies.Invitations:
    hosted = await _perform(node, actor, request, lambda state: organising.invite_again(state, request.player))
    entrant = organising.find_entrant(hosted.current, request.player)
    code = await node.ledger.players.issue_code(entrant.id, None, sign_out=True)
    await directory.sign_out(node, entrant.id, banned=False)
    invitation = replies.Invitation(id=entrant.id, name=entrant.name, code=code)
    return replies.Invitations(tournament=hosted.code, invitations=[invitation])
