"""Reading a roster, and entering its players."""

import base64

from crescent_server.hosting.node import Node
from crescent_server.ledger.names import require_unofficial
from crescent_server.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.services.link_terms import terms_for
from crescent_server.services.links import invitations
from crescent_server.services.organising import organised, perform
from crescent_server.tournament import admitting
from crescent_server.tournament.acts import Act
from crescent_server.tournament.state import Entrant, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import ENCODINGS, Choices, check_names, read, read_roster


def _decoded(file: str) -> bytes:
    try:
        return base64.b64decode(file, validate=True)
    except ValueError as error:
        raise Refusal(Code.BAD_FRAME, "The file must be in base64.") from error


async def read_file(_node: Node, actor: Actor, request: requests.RosterRead) -> replies.RosterRead:
    await actor.quota.wait_turn()
    choices = Choices(tuple(request.columns), request.first_line, request.encoding, request.sheet)
    reading = await in_background(read, _decoded(request.file), choices)
    return replies.RosterRead(
        names=reading.names,
        all_columns=[replies.RosterColumn.of(column) for column in reading.columns],
        sheets=reading.sheets,
        encodings=list(ENCODINGS),
        columns=list(reading.choices.columns),
        first_line=reading.choices.first_line,
        encoding=reading.choices.encoding,
        sheet=reading.choices.sheet,
        doubts=[replies.Doubt(about=doubt.about, text=doubt.text.render(actor.language)) for doubt in reading.doubts],
        problem=reading.problem.text.render(actor.language) if reading.problem else None,
    )


def _names_in(request: requests.TournamentRoster) -> list[str]:
    if request.file is None:
        names = check_names(list(enumerate(request.names, 1)))
    else:
        names = read_roster(_decoded(request.file))
    for name in names:
        require_unofficial(name)
    return names


async def roster(node: Node, actor: Actor, request: requests.TournamentRoster) -> replies.Invitations:
    hosted = await organised(node, actor, request.tournament)  # only an organiser's file is read
    terms = await terms_for(node, actor, hosted)
    names = await in_background(_names_in, request)

    def add(tournament: Tournament, ids: list[str]) -> Act:
        entrants = [Entrant(id=player, name=name, from_roster=True) for player, name in zip(ids, names, strict=True)]
        return admitting.add_roster(tournament, entrants, node.config.max_entrants)

    add(hosted.current, [""] * len(names))  # so that a roster which will be refused makes no accounts
    actor.take_names(len(names))
    enrolled = await node.ledger.players.enrol(request.tournament, names, terms, node.committer.moment())
    await perform(node, actor, request, lambda state: add(state, [account.id for account, _ in enrolled]))
    return invitations(request.tournament, list(enrolled))
