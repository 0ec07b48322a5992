"""`crescent-admin` beside a running site, and something for it to act on."""

import asyncio

from tests.support.lines import line_to
from tests.support.programs import run
from tests.support.wire import race


async def admin(site, *arguments, status=0):
    done = await asyncio.to_thread(run, "crescent-admin", *site.store_flags, *arguments)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


async def beat(winner, loser):
    await race(winner, loser)
    for peer, home in ((winner, 2), (loser, 1)):
        await peer.play(line_to(peer.game, home))
        await peer.ok("stop")
    return (await winner.next("result"))["race"]


async def board(peer, name):
    return [(row["name"], row["value"]) for row in (await peer.ok("leaderboard", board=name))["rows"]]
