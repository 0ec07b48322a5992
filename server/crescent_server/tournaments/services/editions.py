"""Creating a tournament or its next edition, and the season that the editions make."""

from contextlib import nullcontext
from typing import Any

from crescent_server.engine.encoding import Encoded
from crescent_server.hosting.node import Node
from crescent_server.race.results import Person
from crescent_server.race.settings import Settings
from crescent_server.randomness import new_code
from crescent_server.runtime.pacing import in_background
from crescent_server.services.actor import Actor
from crescent_server.times import DAY_MS, Moment
from crescent_server.tournaments import seasons
from crescent_server.tournaments.acts.base import Signature
from crescent_server.tournaments.club import defaults, repeating
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model.state import Options, Tournament
from crescent_server.tournaments.play.schedule import check_plan, check_start_time
from crescent_server.tournaments.services.organisers import organised, perform_as, signer
from crescent_server.tournaments.services.participants import follow, from_here_on, loaded
from crescent_server.tournaments.services.season_wide import bring_all_into_line
from crescent_server.webhooks.services.setting import replacing
from crescent_server.workers.dealer import can_pair_swiss
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name
from crescent_shared.protocol import replies, requests

MAX_TITLE = 64


def _first_edition(request: requests.TournamentCreate, organiser: Person) -> Tournament:
    if request.name is None:
        raise Refusal(Code.BAD_FRAME, "A tournament needs a name.")
    options, settings = Options.model_validate(request, from_attributes=True), Settings.asked_for(request.settings)
    if request.repeat and "auto_advance" not in request.model_fields_set:
        options.auto_advance = defaults.BREAK  # or it would wait for its organiser after one round
    if request.drop_in:
        options = options.model_copy(update=defaults.usual_options(_given_options(request)))
        settings = Settings.asked_for(defaults.SETTINGS).changed_by(request.settings or defaults.SETTINGS)
    name = clean_name(request.name, MAX_TITLE)
    return Tournament(
        code="", name=name, format=request.format, options=options, settings=settings, organisers=[organiser]
    )


def _given_options(request: requests.TournamentCreate) -> dict[str, Any]:
    return request.model_dump(include=set(Options.model_fields), exclude_unset=True)


def _next_edition(request: requests.TournamentCreate, last: Tournament, now: Moment) -> Tournament:
    """A start time is not inherited, though one that repeats has its next date."""
    given = _given_options(request)
    keeps_date = last.options.repeat and not given.get("starts_at")
    edition = repeating.next_edition(last, now) if keeps_date else seasons.following(last)
    edition.options = edition.options.model_copy(
        update=given | ({"starts_at": edition.options.starts_at} if keeps_date else {})
    )
    edition.name = last.name if request.name is None else clean_name(request.name, MAX_TITLE)
    edition.format = request.format if "format" in request.model_fields_set else last.format
    edition.settings = last.settings.changed_by(request.settings) if request.settings else last.settings
    return edition


async def _check(node: Node, actor: Actor, tournament: Tournament) -> None:
    now = node.committer.moment()
    check_plan(tournament.format, tournament.options, tournament.settings)
    check_start_time(tournament.options.starts_at, now)
    if FORMATS[tournament.format].needs_matching and not can_pair_swiss():
        raise Refusal(Code.BAD_SETTINGS, "This server cannot pair a Swiss tournament. Choose another format.")
    since = now.service - DAY_MS
    if await node.ledger.has_organised(actor.account.id, node.config.tournaments_per_player, since):
        raise Refusal(Code.LIMIT, "You have created too many tournaments today.")


async def create(node: Node, actor: Actor, request: requests.TournamentCreate) -> Encoded[replies.Tournament]:
    if request.after is not None:
        return await _create_next(node, actor, request, request.after)
    tournament = _first_edition(request, Person(id=actor.account.id, name=actor.account.public_name))
    await _check(node, actor, tournament)
    async with replacing(node, actor, None, request.webhook) as tournament.webhook:
        while not await node.tournament(code := new_code()).found(tournament, actor.account.id):
            continue
    return await follow(node, actor, node.tournament(code))


async def _create_next(
    node: Node, actor: Actor, request: requests.TournamentCreate, after: str
) -> Encoded[replies.Tournament]:
    """The last edition names the new one first. If a crash came between, asking again makes the one that it names."""
    last = await organised(node, actor, after)
    if last.current.options.repeat and not last.current.is_over:
        raise Refusal(Code.WRONG_PHASE, "It repeats, so it makes its next edition by itself.")
    tournament, code = _next_edition(request, last.current, node.committer.moment()), last.current.next_edition
    if code and await node.tournament(code).load():
        raise seasons.not_the_latest(code)
    await _check(node, actor, tournament)
    is_given = "webhook" in request.model_fields_set
    inherited = tournament.webhook
    async with replacing(node, actor, inherited, request.webhook) if is_given else nullcontext(inherited) as webhook:
        tournament.webhook = webhook
        if code is None:
            while await node.tournament(free := new_code()).load():
                continue
            by = signer(actor, last.current)
            await perform_as(last, Signature(by, "edition", ""), lambda state: seasons.succeed(state, free))
            code = free
        if not await node.tournament(code).found(tournament, actor.account.id):
            raise seasons.not_the_latest(code)
    if is_given:
        await bring_all_into_line(node, node.tournament(code))
    return await follow(node, actor, node.tournament(code))


async def season(node: Node, actor: Actor, request: requests.TournamentSeason) -> replies.Season:
    hosted = await loaded(node, actor, request.tournament)
    later = await from_here_on(node, hosted)
    earlier = [one for code in hosted.current.editions if await (one := node.tournament(code)).load()]
    best = request.best or later[-1].current.options.season_best
    editions = [await one.view(seasons.edition) for one in (*earlier, *later)]
    return await in_background(seasons.season_view, editions, best)
