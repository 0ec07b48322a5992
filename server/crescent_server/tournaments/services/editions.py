"""Creating a tournament or its next edition, and the season that the editions make."""

from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.race.results import Person
from crescent_server.race.settings import Settings
from crescent_server.randomness import new_code
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.times import DAY_MS
from crescent_server.tournaments import seasons
from crescent_server.tournaments.acts.base import Signature
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model import events
from crescent_server.tournaments.model.state import Options, Tournament
from crescent_server.tournaments.play.schedule import check_plan, check_start_time
from crescent_server.tournaments.services.organisers import organised, perform_as, signer
from crescent_server.tournaments.services.participants import follow, from_here_on, loaded
from crescent_server.workers.dealer import can_pair_swiss
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name
from crescent_shared.protocol import replies, requests

MAX_TITLE = 64


def _first_edition(request: requests.TournamentCreate, organiser: Person) -> Tournament:
    if request.name is None:
        raise Refusal(Code.BAD_FRAME, "A tournament needs a name.")
    return Tournament(
        code="",
        name=clean_name(request.name, MAX_TITLE),
        format=request.format,
        options=Options.model_validate(request, from_attributes=True),
        settings=Settings.asked_for(request.settings),
        organisers=[organiser],
    )


def _next_edition(request: requests.TournamentCreate, last: Tournament) -> Tournament:
    """A start time is the one thing that is not inherited."""
    given = request.model_dump(include=set(Options.model_fields), exclude_unset=True)
    return Tournament(
        code="",
        name=last.name if request.name is None else clean_name(request.name, MAX_TITLE),
        format=request.format if "format" in request.model_fields_set else last.format,
        options=last.options.model_copy(update={"starts_at": None} | given),
        settings=last.settings.changed_by(request.settings) if request.settings else last.settings,
        organisers=[person.model_copy() for person in last.organisers],
        invited={member.id: member for member in seasons.members(last)},
        editions=last.editions_so_far,
    )


async def _check(node: Node, actor: Actor, tournament: Tournament) -> None:
    now = node.committer.moment()
    check_plan(tournament.format, tournament.options, tournament.settings)
    check_start_time(tournament.options.starts_at, now)
    if FORMATS[tournament.format].needs_matching and not can_pair_swiss():
        raise Refusal(Code.BAD_SETTINGS, "This server cannot pair a Swiss tournament. Choose another format.")
    since = now.service - DAY_MS
    if await node.ledger.has_organised(actor.account.id, node.config.tournaments_per_player, since):
        raise Refusal(Code.LIMIT, "You have created too many tournaments today.")


async def _open(node: Node, actor: Actor, tournament: Tournament, code: str) -> bool:
    """False if a tournament has that code already."""
    now, tournament.code = node.committer.now(), code
    await node.ledger.note_tournament(code, actor.account.id, now)
    await node.ledger.note_entry(code, [person.id for person in tournament.people()], now)
    return await node.tournament(code).create(events.Opened(tournament=tournament))


async def create(node: Node, actor: Actor, request: requests.TournamentCreate) -> Encoded[replies.Tournament]:
    if request.after is not None:
        return await _create_next(node, actor, request, request.after)
    tournament = _first_edition(request, Person(id=actor.account.id, name=actor.account.public_name))
    await _check(node, actor, tournament)
    while not await _open(node, actor, tournament, code := new_code()):
        continue
    return await follow(actor, node.tournament(code))


async def _create_next(
    node: Node, actor: Actor, request: requests.TournamentCreate, after: str
) -> Encoded[replies.Tournament]:
    """The last edition names the new one first. If a crash came between, asking again makes the one that it names."""
    last = await organised(node, actor, after)
    tournament, code = _next_edition(request, last.current), last.current.next_edition
    if code and await node.tournament(code).load():
        raise seasons.not_the_latest(code)
    await _check(node, actor, tournament)
    if code is None:
        while await node.tournament(free := new_code()).load():
            continue
        by = signer(actor, last.current)
        await perform_as(last, Signature(by, "edition", ""), lambda state: seasons.succeed(state, free))
        code = free
    if not await _open(node, actor, tournament, code):
        raise seasons.not_the_latest(code)
    return await follow(actor, node.tournament(code))


async def season(node: Node, actor: Actor, request: requests.TournamentSeason) -> replies.Season:
    hosted = await loaded(node, actor, request.tournament)
    later = await from_here_on(node, hosted)
    earlier = [one for code in hosted.current.editions if await (one := node.tournament(code)).load()]
    best = request.best or later[-1].current.options.season_best
    editions = [await one.view(seasons.edition) for one in (*earlier, *later)]
    return await in_background(seasons.season_view, editions, best)
