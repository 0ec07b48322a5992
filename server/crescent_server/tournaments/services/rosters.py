"""Reading a roster, and entering its players."""

import base64
from typing import Any

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.names import require_unofficial
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.tournaments.acts import admission
from crescent_server.tournaments.acts.base import Act
from crescent_server.tournaments.model.state import Entrant, Tournament
from crescent_server.tournaments.services.link_terms import terms_for
from crescent_server.tournaments.services.links import invitations
from crescent_server.tournaments.services.organisers import organised, perform_as, signature_of
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import ENCODINGS, Choices, check_names


async def _in_worker(node: Node, actor: Actor, job: str, file: str, **arguments: object) -> Any:
    """A small workbook can take seconds to read."""
    try:
        base64.b64decode(file, validate=True)
    except ValueError as error:
        raise Refusal(Code.BAD_FRAME, "The file must be in base64.") from error
    found, refusal = await node.dealer.reader.run(
        actor.account.id, job, file=file, language=actor.language, **arguments
    )
    if refusal:
        raise Refusal(Code.BAD_ROSTER, "{message}", message=refusal)
    return found


async def read_file(node: Node, actor: Actor, request: requests.RosterRead) -> replies.RosterRead:
    await actor.quota.wait_turn()
    choices = request.model_dump(include=set(Choices._fields))
    reading = await _in_worker(node, actor, "roster_reading", request.file, choices=choices)
    return replies.RosterRead(**reading, encodings=list(ENCODINGS))


def _fit_names(names: list[str]) -> list[str]:
    names = check_names(list(enumerate(names, 1)))
    for name in names:
        require_unofficial(name)
    return names


async def roster(node: Node, actor: Actor, request: requests.TournamentRoster) -> replies.Invitations:
    hosted = await organised(node, actor, request.tournament)  # only an organiser's file is read
    terms = await terms_for(node, actor, hosted)
    listed = request.names if request.file is None else await _in_worker(node, actor, "roster_names", request.file)
    fit = await in_background(_fit_names, listed)
    names, warnings = admission.unlisted(hosted.current, fit)

    def add(tournament: Tournament, ids: list[str]) -> Act:
        entrants = [Entrant(id=player, name=name, from_roster=True) for player, name in zip(ids, names, strict=True)]
        return admission.add_roster(tournament, entrants, node.config.max_entrants)

    planned = add(hosted.current, [""] * len(names))  # so that a roster which will be refused makes no accounts
    signature = signature_of(actor, hosted.current, request)
    signature.warn_of([*warnings, *planned.warnings], may_undo=True)
    actor.take_names(len(names))
    enrolled = await node.ledger.players.enrol(hosted.code, names, terms, node.committer.moment())
    ids = [account.id for account, _ in enrolled]
    await perform_as(hosted, signature._replace(ask_first=False), lambda state: add(state, ids))
    return invitations(hosted.code, list(enrolled))
