"""What an organiser asks of a tournament. `rosters.py` and `links.py` have what makes personal links."""

from collections.abc import Callable
from functools import partial
from typing import Any

from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.players.hosted import EVERY_TOURNAMENT
from crescent_server.race.results import Person
from crescent_server.services.actor import Actor
from crescent_server.tournaments.acts import admission, appointments, base, controls, corrections, reversal
from crescent_server.tournaments.acts.base import Act, Signature, in_leg, require_organiser
from crescent_server.tournaments.club import repeating
from crescent_server.tournaments.club.lookers import without_lookers
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.services.participants import follow, from_here_on, loaded, rounds_seen, to_act_on
from crescent_server.tournaments.services.season_wide import bring_all_into_line, bring_into_line, latest_of
from crescent_server.webhooks.commands import with_webhook
from crescent_server.webhooks.services.setting import replacing
from crescent_shared.names.lookup import by_id
from crescent_shared.protocol import replies, requests

Reply = Encoded[replies.Tournament]


async def organised(node: Node, actor: Actor, code: str) -> HostedTournament:
    hosted = await loaded(node, actor, code)
    require_organiser(hosted.current, actor.account.id)
    return hosted


async def perform_as(
    hosted: HostedTournament, signature: Signature, act: Callable[[Tournament], Act], *, anyone: bool = False
) -> None:
    while not await hosted.run(base.perform(signature, act, anyone=anyone)):
        await hosted.conclude()


def signer(actor: Actor, tournament: Tournament) -> Person:
    return Person(id=actor.account.id, name=actor.account.name_in(tournament.editions_so_far))


def signature_of(actor: Actor, tournament: Tournament, request: requests.Act[Any]) -> Signature:
    by, name = signer(actor, tournament), request.wire_type().removeprefix("tournament_")
    resumes = isinstance(request, requests.TournamentPause) and not request.paused
    return Signature(by, "resume" if resumes else name, request.reason, request.ask_first, request.agreed)


async def perform(
    node: Node, actor: Actor, request: requests.Act[Any], act: Callable[[Tournament], Act], *, anyone: bool = False
) -> HostedTournament:
    hosted = await to_act_on(node, actor, request.tournament)
    await perform_as(hosted, signature_of(actor, hosted.current, request), act, anyone=anyone)
    return hosted


async def _answer(node: Node, actor: Actor, request: requests.Act[Any], act: Callable[[Tournament], Act]) -> Reply:
    return await follow(node, actor, await perform(node, actor, request, act))


async def open_next(node: Node, actor: Actor, request: requests.TournamentNext) -> Reply:
    hosted = await perform(node, actor, request, lambda state: controls.open_next(state, request.round))
    await hosted.wait_until_prepared()
    return await follow(node, actor, hosted)


async def rerun(node: Node, actor: Actor, request: requests.TournamentRerun) -> Reply:
    hosted = await perform(node, actor, request, in_leg(request.leg, corrections.rerun))
    await hosted.wait_until_prepared()
    return await follow(node, actor, hosted)


async def start(node: Node, actor: Actor, request: requests.TournamentStart) -> Reply:
    return await _answer(node, actor, request, controls.start_now)


async def close(node: Node, actor: Actor, request: requests.TournamentClose) -> Reply:
    hosted = await perform(
        node, actor, request, in_leg(request.leg, lambda state: controls.close_round(state, request.round))
    )
    await hosted.wait_until_closed()
    return await follow(node, actor, hosted)


async def configure(node: Node, actor: Actor, request: requests.TournamentConfigure) -> Reply:
    now = node.committer.moment()
    if "webhook" not in request.model_fields_set:
        return await _answer(node, actor, request, lambda state: controls.configure(state, request, now))
    hosted = await organised(node, actor, request.tournament)
    async with replacing(node, actor, hosted.current.webhook, request.webhook) as webhook:
        signature = signature_of(actor, hosted.current, request)
        await perform_as(
            hosted, signature, lambda state: with_webhook(state, controls.configure(state, request, now), webhook)
        )
    await bring_all_into_line(node, hosted)
    return await follow(node, actor, hosted)


async def skip(node: Node, actor: Actor, request: requests.TournamentSkip) -> Reply:
    now = node.committer.moment()
    return await _answer(node, actor, request, lambda state: repeating.skip(state, now))


async def pause(node: Node, actor: Actor, request: requests.TournamentPause) -> Reply:
    return await _answer(node, actor, request, lambda state: controls.pause(state, request.paused))


async def extend(node: Node, actor: Actor, request: requests.TournamentExtend) -> Reply:
    now = node.committer.moment()
    act = in_leg(request.leg, lambda state: controls.extend(state, request.seconds, request.room, now))
    return await _answer(node, actor, request, act)


async def announce(node: Node, actor: Actor, request: requests.TournamentAnnounce) -> Reply:
    return await _answer(node, actor, request, lambda state: controls.announce(state, request.text))


async def cancel(node: Node, actor: Actor, request: requests.TournamentCancel) -> Reply:
    return await _answer(node, actor, request, controls.cancel)


async def disqualify(node: Node, actor: Actor, request: requests.TournamentDisqualify) -> Reply:
    return await _answer(node, actor, request, lambda state: admission.disqualify(state, request.player))


async def correct(node: Node, actor: Actor, request: requests.TournamentCorrect) -> Reply:
    return await _answer(
        node,
        actor,
        request,
        lambda state: corrections.correct(state, request.round, request.player, request.place, request.tied),
    )


async def undo(node: Node, actor: Actor, request: requests.TournamentUndo) -> Reply:
    capacity, edition = node.config.max_entrants, await organised(node, actor, request.tournament)
    if request.line is None:
        reversal.require_no_later_removal(edition.current, (await latest_of(node, edition)).current, capacity)
    organisers, seen = len(edition.current.organisers), await rounds_seen(node, edition.current)
    hosted = await perform(
        node, actor, request, lambda state: without_lookers(state, reversal.undo(state, request.line, capacity), seen)
    )
    holders, signature = (
        hosted.current.holders(),
        signature_of(actor, hosted.current, request)._replace(ask_first=False),
    )
    for later in (await from_here_on(node, hosted))[1:]:
        await bring_into_line(node, later)
        await perform_as(later, signature, lambda state: reversal.follow_earlier_edition(state, holders, capacity))
    if len(hosted.current.organisers) != organisers:
        await bring_all_into_line(node, hosted)
    return await follow(node, actor, hosted)


async def _outsiders(node: Node, who: str) -> list[Person]:
    """Any player of the server can be named. Their list must lead here first, so that no new name can miss it."""
    return [Person(id=found.id, name=found.public_name) for found in await node.ledger.players.fitting(who)]


async def admit(node: Node, actor: Actor, request: requests.TournamentAdmit) -> Reply:
    hosted, who, capacity = await organised(node, actor, request.tournament), request.player, node.config.max_entrants
    seen, outsiders = await rounds_seen(node, hosted.current), await _outsiders(node, who)
    await node.ledger.note_entry(
        hosted.code, [base.find_anyone(hosted.current, who, outsiders).id], node.committer.now()
    )
    await perform_as(
        hosted,
        signature_of(actor, hosted.current, request),
        lambda state: without_lookers(state, admission.admit(state, who, outsiders, capacity), seen),
    )
    return await follow(node, actor, hosted)


async def add_organiser(node: Node, actor: Actor, request: requests.TournamentOrganiser) -> Reply:
    hosted = await organised(node, actor, request.tournament)
    latest = await latest_of(node, hosted)
    chosen = base.find_anyone(hosted.current, request.player, await _outsiders(node, request.player))
    account = await node.ledger.players.account(chosen.id)
    await node.ledger.note_entry(latest.code, [chosen.id], node.committer.now())
    appointing = partial(appointments.appoint, person=chosen, has_unused_link=bool(account and account.unused_link))
    return await _for_the_season(node, actor, request, hosted, appointing)


async def remove_organiser(node: Node, actor: Actor, request: requests.TournamentOrganiserRemove) -> Reply:
    hosted, who = await organised(node, actor, request.tournament), request.player
    return await _for_the_season(node, actor, request, hosted, lambda state: appointments.remove_organiser(state, who))


async def _for_the_season(
    node: Node, actor: Actor, request: requests.Act[Any], hosted: HostedTournament, act: Callable[[Tournament], Act]
) -> Reply:
    """It is logged in the latest edition, and so can be undone only there."""
    latest = await latest_of(node, hosted)
    signature = signature_of(actor, latest.current, request)
    await perform_as(latest, signature, lambda state: act(state)._replace(promises_undo=latest is hosted))
    await bring_all_into_line(node, latest)
    await bring_into_line(node, hosted)
    return await follow(node, actor, hosted)


async def withdraw(node: Node, actor: Actor, request: requests.TournamentWithdraw) -> Reply:
    own = by_id(actor.account.id)
    who = request.player if request.player and request.player != actor.id else own
    return await follow(
        node,
        actor,
        await perform(
            node, actor, request, lambda state: admission.withdraw(state, who, is_own=who == own), anyone=who == own
        ),
    )


async def organised_alone(node: Node, player: str) -> Tournament | None:
    """An unfinished tournament in which others would wait for ever without this player."""
    for code in await node.ledger.tournaments_of(player, EVERY_TOURNAMENT):
        tournament = await node.tournament(code).load_if_sound()
        if tournament is None or tournament.is_over or not tournament.is_organiser(player):
            continue
        others = await node.ledger.players.accounts([one.id for one in tournament.organisers if one.id != player])
        has_helper = any(other and not other.banned for other in others)
        if not has_helper and any(member.holder != player and not member.erased for member in tournament.members()):
            return tournament
    return None
