"""A service needs an actor, and no socket."""

import json
from typing import get_args, get_origin, get_type_hints

import pytest

from crescent_server.engine.encoding import Encoded
from crescent_server.gateway.routes import SERVICES
from crescent_server.results.services import races
from crescent_server.services.actor import Actor
from crescent_server.times import NO_TIME
from crescent_server.tournaments.services import editions, organisers
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests
from tests.support.admin import beat


def test_every_request_has_a_service():
    assert set(SERVICES) == set(requests.REQUESTS.values()) - {requests.Move, requests.Ping}


@pytest.mark.parametrize(("request_type", "service"), SERVICES.items(), ids=lambda value: value.__name__)
def test_a_service_takes_its_request_and_returns_that_requests_reply(request_type, service):
    *_, taken, returned = get_type_hints(service).values()
    returned = get_args(returned)[0] if get_origin(returned) is Encoded else returned
    assert (taken, (returned,)) == (request_type, request_type.reply_types())


async def test_a_stranger_reads_a_leaderboard_and_a_race(sqlite_site):
    race = await beat(*await sqlite_site.players("Ann", "Bob"))
    node = sqlite_site.nodes[0]
    board = await races.leaderboard(node, Actor(), requests.Leaderboard(board="wins"))
    assert ([row.name for row in board.rows], board.you) == (["Ann"], None)
    assert (await races.race(node, Actor(), requests.Race(race=race))).result.ranked


async def test_an_organiser_acts_and_followers_hear_of_it(sqlite_site):
    ann, node = await sqlite_site.player("Ann"), sqlite_site.nodes[0]
    boss = Actor(await node.ledger.players.register("Boss", None, False, NO_TIME))
    code = json.loads((await editions.create(node, boss, requests.TournamentCreate(name="Cup"))).frame)["tournament"]
    await ann.ok("tournament_watch", tournament=code)
    await organisers.announce(node, boss, requests.TournamentAnnounce(tournament=code, text="Tea"))
    await ann.next("tournament", announcement="Tea")


async def test_a_stranger_cannot_act(sqlite_site):
    await sqlite_site.start()
    with pytest.raises(Refusal, match="Say hello first"):
        await editions.create(sqlite_site.nodes[0], Actor(), requests.TournamentCreate(name="Cup"))
