"""Whatever happens to a large tournament's lists, both clients make the whole frame of the changes."""

import json
from random import Random

from crescent_server.tournaments.hosted.listing import Listing
from crescent_shared.protocol import replies
from crescent_shared.protocol.patches import LISTS, patched
from tests.support.browser import chromium
from tests.traces.scripted_server import frame_of, run_in_blank_page

SMALL_FIELDS = frame_of("tournament", {})


def new_row(name, random):
    id = str(random.randrange(10**6))
    return {
        "standings": {"id": id, "name": f"Игрок {id}", "place": 0, "points": random.randrange(8) / 2},
        "matches": {"round": 1, "room": None, "players": [id[0]], "finished": False},  # so that some are equal
        "scores": {"id": id, "home": random.randrange(97), "time_ms": 1},
    }.get(name, {"id": id, "name": id})


def disturb(name, rows, random):
    for _ in range(random.choice([0, 1, 1, 5, 40])):
        at, act = random.randint(0, len(rows)), random.choice(["add", "add", "remove", "move"])
        taken = rows[at : at + 1] if act != "add" else []
        del rows[at : at + len(taken)]
        if act != "remove":
            to = random.randint(0, len(rows))
            rows[to:to] = taken or [new_row(name, random)]
    if random.random() < 0.03:
        rows.clear()


async def history(seed):
    """For each state: the frame that a follower is sent, and the whole one."""
    random, base, pairs = Random(seed), None, []
    lists = {name: [new_row(name, random) for _ in range(70 if name == "standings" else 5)] for name in LISTS}
    for _ in range(25):
        for name, rows in lists.items():
            disturb(name, rows, random)
        lists["standings"].sort(key=lambda row: -row["points"])
        places = {}
        for place, row in enumerate(lists["standings"], 1):
            row["place"] = places.setdefault(row["points"] if seed % 2 else place, place)
        listing = Listing(replies.Tournament.model_validate(SMALL_FIELDS | lists))
        sent = await listing.since(base) if base else listing.whole
        pairs.append([SMALL_FIELDS | json.loads(lists) for lists in (sent, listing.whole)])
        base = listing
    return pairs


async def histories():
    pairs = [pair for seed in range(4) for pair in await history(seed)]
    assert sum("base" in sent for sent, _ in pairs) > len(pairs) / 2
    return pairs


async def test_the_library_makes_the_whole_frame():
    held = None
    for sent, whole in await histories():
        held = patched(held, replies.Tournament.model_validate(sent))
        assert dict(held) == dict(replies.Tournament.model_validate(whole))


async def test_the_page_makes_the_whole_frame():
    script = """async (text) => {
        const { patched } = await import("/net/patches.js");
        let held = null;
        return JSON.stringify(JSON.parse(text).map(([sent, whole]) => [(held = patched(held, sent)), whole]));
    }"""
    async with chromium() as browser:
        made = await run_in_blank_page(browser, script, json.dumps(await histories()))
    for held, whole in json.loads(made):
        assert whole and held == whole
