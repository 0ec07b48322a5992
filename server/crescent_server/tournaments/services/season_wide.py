"""A season has one set of organisers and one webhook: those of its latest edition.

An earlier edition is brought into line before anybody reads it or acts on it, so none can be missed by a crash.
"""

from crescent_server.hosting.node import Node
from crescent_server.tournaments.acts.succession import follow_latest
from crescent_server.tournaments.hosted.editions import latest_edition
from crescent_server.tournaments.hosted.tournament import HostedTournament


async def latest_of(node: Node, hosted: HostedTournament) -> HostedTournament:
    if not hosted.current.next_edition:
        return hosted
    latest = await latest_edition(node.ledger, node.tournament, hosted.current.lasting_code)
    return latest if latest.state else hosted


async def bring_into_line(node: Node, hosted: HostedTournament) -> None:
    if (latest := await latest_of(node, hosted)) is hosted:
        return
    own, model = hosted.current, latest.current
    is_present = not own.is_over or (own.next_edition == model.code and not model.rounds)
    following = follow_latest([one.model_copy() for one in model.organisers], model.webhook, is_present)
    if following.decide(own, node.committer.moment()).events:
        newcomers = [one.id for one in model.organisers if not (own.is_organiser(one.id) or own.member(one.id))]
        if newcomers:  # so that a new name or a deletion reaches it. One that is over goes last in their lists
            await node.ledger.note_entry(own.code, newcomers, 0 if own.is_over else node.committer.now())
        await hosted.run(following)


async def bring_recent_into_line(node: Node, latest: HostedTournament) -> None:
    """Those that may post, or be run, before anybody next asks for them."""
    for code in reversed(latest.current.editions):
        if await (earlier := node.tournament(code)).load_if_sound() is None:
            return
        await bring_into_line(node, earlier)
        if earlier.current.is_over:
            return
