"""A season has one set of organisers and one webhook: those of its latest edition.

An earlier edition is also brought into line before anybody reads it or acts on it, so none is missed by a crash.
"""

from crescent_server.hosting.node import Node
from crescent_server.race.results import Person
from crescent_server.tournaments.acts import succession
from crescent_server.tournaments.hosted.editions import latest_edition
from crescent_server.tournaments.hosted.tournament import HostedTournament


async def latest_of(node: Node, hosted: HostedTournament) -> HostedTournament:
    if not hosted.current.next_edition:
        return hosted
    latest = await latest_edition(node.ledger, node.tournament, hosted.current.lasting_code)
    return latest if latest.state else hosted


async def bring_into_line(node: Node, hosted: HostedTournament) -> None:
    if (latest := await latest_of(node, hosted)) is not hosted:
        await _copy_from(node, latest, hosted)


async def _copy_from(node: Node, latest: HostedTournament, hosted: HostedTournament) -> None:
    own, model = hosted.current, latest.current
    if not succession.has_webhook(own, model.webhook):
        is_present = not own.is_over or (own.next_edition == model.code and not model.rounds)
        await hosted.run(succession.take_webhook(model.webhook, is_present))
    if not succession.has_organisers(own, model.organisers):
        await _give_organisers(node, hosted, model.organisers)


async def _give_organisers(node: Node, hosted: HostedTournament, organisers: list[Person]) -> None:
    """A tournament keeps its last organiser when they are deleted, and that one must replace nobody."""
    if not any(await node.ledger.players.accounts([one.id for one in organisers])):
        return
    own = hosted.current
    if newcomers := [one.id for one in organisers if not (own.is_organiser(one.id) or own.member(one.id))]:
        # So that a new name or a deletion reaches it. One that is over goes last in their lists.
        await node.ledger.note_entry(own.code, newcomers, 0 if own.is_over else node.committer.now())
    await hosted.run(succession.take_organisers(organisers))


async def bring_all_into_line(node: Node, latest: HostedTournament) -> None:
    with latest.held():
        for code in reversed(latest.current.editions):
            with (earlier := node.tournament(code)).held():
                if await earlier.load_if_sound():
                    await _copy_from(node, latest, earlier)


async def pass_on_tools(node: Node, hosted: HostedTournament, made_for: str, heir: Person) -> None:
    """A personal link has been claimed, so nobody will ever sign in as the identity that was made for it."""
    latest = await latest_of(node, hosted)
    if latest.current.is_organiser(made_for):
        heirs = {one.id: one for one in (heir if one.id == made_for else one for one in latest.current.organisers)}
        await _give_organisers(node, latest, list(heirs.values()))
        await bring_all_into_line(node, latest)
