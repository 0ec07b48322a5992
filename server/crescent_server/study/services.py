"""Asking the solver about a game that the server holds. It never takes a position from a client."""

from crescent_server.hosting.node import Node
from crescent_server.modes.practice import room_commands
from crescent_server.race.ranking import sole_winner
from crescent_server.results.services.races import unsealed_race
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_shared.protocol import replies, requests


async def hint(node: Node, actor: LiveActor, _: requests.Hint) -> replies.Hint:
    await actor.quota.wait_turn()
    hosted, viewer = actor.require_visit()
    race = room_commands.require_right_to_hint(hosted.current, viewer.sender)
    run = race.runs[viewer.player]
    record = race.record_of(run)
    with hosted.held():  # the player may leave meanwhile
        found = await node.dealer.hint(viewer.player, record, run.advice)
        if found.advice:
            await hosted.run(room_commands.keep_advice(viewer.player, race.id, found.advice))
    return replies.Hint(race=race.id, seq=len(record.moves), move=found.move, home=found.home)


async def review(node: Node, actor: Actor, request: requests.Review) -> replies.Review:
    """Each request takes the work a slice further."""
    past, player = await unsealed_race(node, actor, request.race), request.player or actor.account.id
    run, kept = await node.ledger.archive.run(past, player), await node.ledger.reviews.of(past, player)
    await node.ledger.known_deals.note_shown(actor.id, past.result.seed)
    first = sole_winner(past.standings_as_played())
    winner = next((row for row in past.result.standings if row.id == first and row.id != player), None)
    if kept is None or kept.findings:
        runs = await node.ledger.archive.runs(past, [winner.id]) if winner else {}
        winners = runs[winner.id].record(past) if winner and runs else None
        kept = await node.dealer.review(actor.account.id, run.record(past), winners, kept)
        await node.ledger.reviews.keep(past, player, kept)
    parting = None
    if winner and kept.parting:
        name = winner.label or (await node.facilities.names([winner.id], past.tournament))[winner.id]
        parting = replies.Parting(winner=replies.Person(id=winner.id, name=name), **kept.parting._asdict())
    return replies.Review(
        reachable=kept.report.reachable,
        turning_points=[replies.TurningPoint.of(point) for point in kept.report.turning_points],
        parting=parting,
        progress=kept.report.progress,
    )
