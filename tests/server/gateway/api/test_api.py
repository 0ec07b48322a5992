"""The JSON API: its shapes, formats, pages, errors and limits."""

import asyncio
import csv
import io
import json
from http.client import IncompleteRead
from unittest.mock import MagicMock

import pytest

from crescent_server.engine.cache import unavailable
from crescent_server.tournaments.services import export as exporting
from tests.server.gateway.api.web import ROOMY, api, bearer, get
from tests.support.admin import admin
from tests.support.events import export
from tests.support.programs import http_get
from tests.support.wire import finished_race


def rows(answer):
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    return list(csv.reader(io.StringIO(answer.body.decode("utf-8-sig"))))


async def pages(site, path, key, **headers):
    found, target = [], f"/api/v1{path}"
    while target:
        answer = await get(site, target, **headers)
        found.append(json.loads(answer.body)[key])
        target = answer.headers.get("link", "").removeprefix("<http://localhost").removesuffix('>; rel="next"')
    return found


async def test_each_answer_is_the_sockets_reply_to_a_visitor(sqlite_site, club):
    visitor, cup, ann = await sqlite_site.connect(), {"tournament": club.code}, club.ann.id
    await visitor.ok("visit", protocol=1, revision=2)
    for path, (request, fields) in {
        "/leaderboards/wins": ("leaderboard", {"board": "wins"}),
        f"/players/{ann}": ("stats", {"player": ann}),
        "/players/Ann/profile": ("profile", {"player": ann}),
        f"/races/{club.race}": ("race", {"race": club.race}),
        f"/races/{club.race}/records/{ann}": ("record", {"race": club.race, "player": ann}),
        f"/tournaments/{club.code.lower()}": ("tournament_watch", cup),
        f"/tournaments/{club.code}/report": ("tournament_report", cup),
        f"/tournaments/{club.code}/season": ("tournament_season", cup),
        "/rooms": ("rooms", {}),
    }.items():
        assert await api(sqlite_site, path) | {"ref": None} == await visitor.ok(request, **fields) | {"ref": None}


async def test_a_table_comes_as_csv_by_parameter_suffix_or_accept(sqlite_site, club):
    path = "/api/v1/leaderboards/wins"
    answers = [
        await get(sqlite_site, f"{path}?format=csv", Accept="application/json"),
        await get(sqlite_site, f"{path}.csv"),
        await get(sqlite_site, path, Accept="application/json;q=0.5, text/csv"),
    ]
    wanted = [["rank", "id", "name", "value", "time_ms", "provisional"], ["1", club.ann.id, "Ann", "1", "", ""]]
    assert [rows(answer) for answer in answers] == [wanted] * 3


async def test_a_sheet_says_why_a_rating_is_listed_last(sqlite_site, club):
    assert rows(await get(sqlite_site, "/api/v1/leaderboards/rating.csv"))[1][-1] == "provisional"


async def test_a_season_is_exported_as_the_api_gives_it(sqlite_site, club):
    for format in ("csv", "markdown"):
        text = (await club.bob.ok("tournament_export", tournament=club.code, format=format, season=True))["text"]
        answer = await get(sqlite_site, f"/api/v1/tournaments/{club.code}/season?format={format}")
        assert answer.body.decode() == text and text.index("Ann") < text.index("Bob")
    assert await club.bob.refusal("tournament_export", tournament=club.code, season=True) == "bad_frame"


async def test_an_export_of_many_parts_is_one_file(sqlite_site, club, monkeypatch):
    monkeypatch.setattr(exporting, "RUNS_PER_PART", 1)
    _, _, body = await asyncio.to_thread(http_get, f"{sqlite_site.url}/api/v1/tournaments/{club.code}/export")
    assert json.loads(body) == await export(club.bob, club.code) and len(json.loads(body)["runs"]) == 2


async def test_an_export_that_fails_half_way_does_not_pass_for_whole(sqlite_site, club, monkeypatch):
    async def only_the_first(node, hosted, part, reader, real=exporting._json_part):
        if part:
            raise unavailable()
        return await real(node, hosted, part, reader)

    monkeypatch.setattr(exporting, "RUNS_PER_PART", 1)
    monkeypatch.setattr(exporting, "_json_part", only_the_first)
    with pytest.raises(IncompleteRead):
        await asyncio.to_thread(http_get, f"{sqlite_site.url}/api/v1/tournaments/{club.code}/export")


async def test_equal_scores_share_a_rank_across_pages(site):
    await site.start(**ROOMY)
    ann, bob, cat, dan = await site.players("Ann", "Bob", "Cat", "Dan")
    for winner, loser in ((ann, bob), (ann, bob), (bob, ann), (cat, ann), (dan, ann)):
        await finished_race((winner, 1), (loser, 0))
    found = await pages(site, "/leaderboards/wins?limit=2", "rows")
    assert [[row["rank"] for row in page] for page in found] == [[1, 2], [2, 2]]


async def test_a_stranger_pages_through_a_profiles_races_and_the_player_through_all(sqlite_site, club, monkeypatch):
    monkeypatch.setattr("crescent_server.results.services.profiles.RECENT_RACES", 1)
    path = "/players/Ann/races?limit=1"
    assert await pages(sqlite_site, path, "races") == [(await api(sqlite_site, "/players/Ann/profile"))["races"]]
    own = await pages(sqlite_site, path, "races", **bearer(club.ann))
    assert own == [[race] for race in (await club.ann.ok("history"))["races"]] and len(own) == 2


async def test_a_token_reads_as_its_player_and_the_cookie_does_not(sqlite_site, club):
    cookie = (await get(sqlite_site, "/cookie", **bearer(club.ann))).headers["set-cookie"].partition(";")[0]
    assert (await api(sqlite_site, "/leaderboards/wins", **bearer(club.ann)))["you"]["name"] == "Ann"
    assert (await api(sqlite_site, "/leaderboards/wins", Cookie=cookie, Origin="http://localhost"))["you"] is None


async def test_every_error_is_json_that_any_site_may_read(sqlite_site):
    for target, options, status, code in [
        ("/api", {}, 404, "not_found"),
        ("/api/v2/rooms", {"Accept": "text/html"}, 404, "not_found"),
        ("/api/v1/a%0Ab", {}, 404, "not_found"),
        ("/api/v1/leaderboards/worst", {}, 404, "not_found"),
        ("/api/v1/players/%00", {}, 404, "no_such_player"),
        ("/api/v1/races/%FF", {}, 404, "no_such_race"),
        ("/api/v1/tournaments/NONE.csv", {}, 404, "no_such_tournament"),
        ("/api/v1/rooms?limit=0", {}, 400, "bad_frame"),
        ("/api/v1/daily?day=2030-02-30", {}, 400, "bad_frame"),
        ("/api/v1/daily?day=9999-12-31", {}, 403, "sealed"),
        ("/api/v1/rooms", {"Authorization": "Bearer wrong"}, 401, "bad_token"),
        ("/api/v1/rooms", {"method": "POST"}, 405, "bad_frame"),
        ("/api/v1/rooms", {"Content_Length": "5"}, 413, "bad_frame"),
        ("/api/v1/" + "x" * 9000, {}, 414, "bad_frame"),
    ]:
        answer = await get(sqlite_site, target, **options)
        error = json.loads(answer.body)
        assert (answer.status, error["code"], set(error)) == (status, code, {"code", "message"}), target
        assert answer.headers["access-control-allow-origin"] == "*"


PREFLIGHT = {
    "Origin": "https://club.example",
    "Access-Control-Request-Method": "GET",
    "Access-Control-Request-Headers": "authorization",
}


async def test_a_preflight_allows_a_token_and_no_credentials(sqlite_site):
    answer = await get(sqlite_site, "/api/v1/rooms", "OPTIONS", **PREFLIGHT)
    assert (answer.status, answer.headers["access-control-allow-origin"]) == (200, "*")
    assert answer.headers["access-control-allow-headers"] == "authorization"
    assert "access-control-allow-credentials" not in answer.headers


async def test_another_site_may_not_send_a_token_for_the_cookie(sqlite_site):
    answer = await get(sqlite_site, "/cookie", "OPTIONS", **PREFLIGHT)
    assert answer.status == 405 and "access-control-allow-origin" not in answer.headers


async def test_another_site_may_read_the_headers_that_lead_on(sqlite_site):
    answer = await get(sqlite_site, "/api/v1/rooms", Origin="https://club.example")
    assert answer.headers["access-control-expose-headers"] == "Link, Retry-After"


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/openapi.json", "/api/docs", "/api/v1/rooms/"])
async def test_fastapi_adds_no_address_of_its_own(sqlite_site, path):
    assert (await get(sqlite_site, path)).status == 404


async def test_a_bad_parameter_is_named_in_the_readers_language(sqlite_site):
    error = json.loads((await get(sqlite_site, "/api/v1/rooms?limit=1_0&lang=ru")).body)
    assert "limit" in error["message"] and "Cannot read" not in error["message"]


async def test_a_private_server_asks_for_a_token_before_it_reads_parameters(sqlite_site):
    await sqlite_site.start(private=True)
    assert (await get(sqlite_site, "/api/v1/rooms?limit=0")).status == 401


@pytest.mark.parametrize("getter", ["trace.get_tracer_provider", "metrics.get_meter_provider"])
async def test_an_installed_opentelemetry_is_told_nothing(sqlite_site, monkeypatch, getter):
    provider = MagicMock()
    monkeypatch.setattr(f"opentelemetry.{getter}", lambda: provider)
    answers = [await get(sqlite_site, path) for path in ("/healthz", "/api/v1/rooms", "/api/v1/rooms?limit=0")]
    assert ([answer.status for answer in answers], provider.mock_calls) == ([200, 200, 400], [])


async def test_the_rate_is_an_addresss_and_not_a_connections(sqlite_site, caplog):
    await sqlite_site.start(lookup_rate=1, trusted_proxies="127.0.0.1")
    answers = [await get(sqlite_site, "/api/v1/rooms", X_Forwarded_For="203.0.113.61") for _ in range(30)]
    refused = next(answer for answer in answers if answer.status == 429)
    assert (json.loads(refused.body)["code"], refused.headers["retry-after"]) == ("limit", "1")
    assert "203.0.113.61: lookup_rate" in caplog.text
    await api(sqlite_site, "/rooms", X_Forwarded_For="203.0.113.62")


@pytest.mark.parametrize("path", ["/api/v1/tournaments/NONE", "/embed/t/NONE", "/t/NONE/calendar.ics"])
async def test_wrong_codes_use_the_guesses_that_the_socket_has(sqlite_site, path):
    await sqlite_site.start(guesses_per_address=2)
    answers = [await get(sqlite_site, path) for _ in range(3)]
    assert [answer.status for answer in answers] == [404, 404, 429] and int(answers[2].headers["retry-after"]) > 1
    assert await (await sqlite_site.player("Ann")).refusal("join", room="NONE") == "limit"


async def test_a_struck_races_table_says_so(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    race = await finished_race((ann, 2), (bob, 1))
    await admin(sqlite_site, "strike", race)
    assert b"has struck this race" in (await get(sqlite_site, f"/api/v1/races/{race}?format=markdown")).body


async def test_the_fastest_board_names_its_rules(sqlite_site):
    await sqlite_site.start()
    assert b"Fastest: easy" in (await get(sqlite_site, "/api/v1/leaderboards/fastest?rules=easy&format=markdown")).body
