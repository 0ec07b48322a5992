"""Asking a site over HTTP, and a club that gives every address something to show."""

import json
from types import SimpleNamespace
from urllib.parse import quote, urlencode

from fastapi.routing import iter_route_contexts

from crescent_server.gateway.http import app
from crescent_server.gateway.http.files import PAGE_KINDS
from tests.support.events import Event, attempt, create
from tests.support.raw import Raw
from tests.support.wire import finished_race

ROOMY = {"lookup_rate": 100_000, "guesses_per_address": 100_000, "solver_queue": 0}


async def get(site, target, method="GET", **headers):
    client = await Raw.open(site)
    answer = await client.ask(target, {name.replace("_", "-"): value for name, value in headers.items()}, method)
    client.abort()
    return answer


async def api(site, path, **headers):
    answer = await get(site, f"/api/v1{path}", **headers)
    assert answer.status == 200, answer
    return json.loads(answer.body)


def bearer(peer):
    return {"Authorization": f"Bearer {peer.token}"}


async def club(site, **settings):
    """Ann has beaten Bob in a race and in a league of one round, and has a challenge out. Bob hosts a listed room."""
    await site.start(**ROOMY | settings)
    boss, ann, bob = [await site.player(name, revision=2) for name in ("Boss", "Ann", "Bob")]
    race = await finished_race((ann, 2), (bob, 1))
    challenge = (await ann.ok("challenge", race=race))["challenge"]
    cup = Event(boss, await create(boss, ann, bob, rounds=1, window=3600))
    await cup.ok("next")
    await attempt(ann, cup.code, 2)
    await attempt(bob, cup.code, 1)
    await cup.until(phase="finished")
    room = (await bob.ok("create", settings={"listed": True}))["room"]
    return SimpleNamespace(boss=boss, ann=ann, bob=bob, race=race, code=cup.code, room=room, challenge=challenge)


def routes():
    return list(iter_route_contexts([*app.api.routes, *app.pages.routes]))


def every_address(site, *, code, race, id, room, challenge="NONE", day="2030-05-01"):
    """Each route in each format, and each page. A route with a parameter that is not known here raises KeyError."""
    names = {"code": code, "race": race, "id": id}
    pages = [f"{kind}/{quote(name)}" for kind in PAGE_KINDS for name in (code, race, id, room, challenge)]
    for route in routes():
        if route.path_format == "/{path}":
            yield from (f"/{page}" for page in ("", "daily", f"daily?day={day}", "leaderboards", *pages))
            continue
        paths = {route.path_format.format(**names, board=board) for board in ("rating", "wins", "fastest", "daily")}
        has_formats = route.path.startswith("/api/") and not route.path.endswith((".csv", ".json"))
        for path in sorted(paths):
            for format in ("json", "csv", "markdown") if has_formats else ("csv",):
                yield f"{path}?{urlencode({'format': format, 'day': day})}"
