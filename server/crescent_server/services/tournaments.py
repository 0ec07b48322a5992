"""Creating, entering and following a tournament."""

from crescent_server.hosting.dealer import can_pair_swiss
from crescent_server.hosting.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.hosting.tournament import HostedTournament
from crescent_server.ledger.secrets import new_code
from crescent_server.race.results import Person
from crescent_server.race.settings import Settings
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.tournament import entering, events
from crescent_server.tournament.formats import FORMATS
from crescent_server.tournament.schedule import check_plan
from crescent_server.tournament.state import Entrant, Options, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.settings import DAY
from crescent_shared.protocol.vocabulary import FormatName

MAX_TITLE = 64


async def look_up(node: Node, actor: Actor, code: str) -> HostedTournament:
    """A neighbour who guesses at codes must not keep players out of their own tournament."""
    await actor.quota.wait_turn()
    hosted = node.tournament(code)
    known, player = hosted.state, actor.id
    is_own = known is not None and player is not None and (player in known.entrants or known.is_organiser(player))
    if not is_own:
        actor.require_guesses_left()
    return hosted


async def loaded(node: Node, actor: Actor, code: str) -> HostedTournament:
    hosted = await look_up(node, actor, code)
    await hosted.load()
    return hosted


async def follow(actor: Actor, hosted: HostedTournament) -> Encoded[replies.Tournament]:
    """The tournament as it is. An actor with a connection is also told every later change."""
    reply = await hosted.reply_for(actor.id or "")
    if isinstance(actor, LiveActor):
        actor.follow(hosted)
    return reply


async def create(node: Node, actor: Actor, request: requests.TournamentCreate) -> Encoded[replies.Tournament]:
    options, settings = Options.model_validate(request, from_attributes=True), Settings.asked_for(request.settings)
    actor.require_support(FormatName, request.format)
    check_plan(request.format, options, settings)
    if FORMATS[request.format].needs_matching and not can_pair_swiss():
        raise Refusal(Code.BAD_SETTINGS, "This server cannot pair a Swiss tournament. Choose another format.")
    name, now = clean_name(request.name, MAX_TITLE), node.committer.now()
    organiser = Person(id=actor.account.id, name=actor.account.public_name)
    if await node.ledger.has_organised(organiser.id, node.config.tournaments_per_player, since=now - DAY * 1000):
        raise Refusal(Code.LIMIT, "You have created too many tournaments today.")
    while True:
        code = new_code()
        tournament = Tournament(
            code=code, name=name, format=request.format, options=options, settings=settings, organisers=[organiser]
        )
        await node.ledger.note_tournament(code, organiser.id, now)
        if await node.tournament(code).create(events.Opened(tournament=tournament)):
            return await follow(actor, node.tournament(code))


async def join(node: Node, actor: Actor, request: requests.TournamentJoin) -> Encoded[replies.Tournament]:
    account, hosted = actor.account, await look_up(node, actor, request.tournament)
    if hosted.state is None:
        await hosted.load()
    actor.require_support(FormatName, hosted.current.format)
    from_roster = account.tournament == hosted.code
    entrant = Entrant(
        id=account.id,
        name=account.name if from_roster else account.public_name,
        bot=account.bot,
        rating=(await node.ledger.archive.stats(account.id)).rating,
        from_roster=from_roster,
    )
    if account.id not in hosted.current.entrants:
        await node.ledger.note_entry(hosted.code, [account.id], node.committer.now())
    if await hosted.run(entering.join(entrant, node.config.max_entrants)) == "applied":
        raise Refusal(Code.WRONG_PHASE, "Registration is closed. The organiser has been asked to admit you.")
    return await follow(actor, hosted)


async def watch(node: Node, actor: Actor, request: requests.TournamentWatch) -> Encoded[replies.Tournament]:
    return await follow(actor, await loaded(node, actor, request.tournament))


async def report(node: Node, actor: Actor, request: requests.TournamentReport) -> Encoded[replies.Report]:
    hosted = await loaded(node, actor, request.tournament)
    return await hosted.report(for_organiser=hosted.current.is_organiser(actor.id or ""))
