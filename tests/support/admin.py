"""`crescent-admin` beside a running site, and something for it to act on."""

import json

from crescent_server.admin.command_line import FAILURES, run
from tests.support.lines import line_to
from tests.support.wire import race


async def admin(site, *arguments, status=0):
    """In this process, which is far quicker, but on a connection of its own to the store."""
    try:
        said, ended = await run([str(word) for word in (*site.store_flags, *arguments)]), 0
    except FAILURES as error:
        said, ended = str(error), 1
    assert ended == status, said
    return said


async def listed(site, *arguments):
    return json.loads(await admin(site, *arguments, "--json"))


async def beat(winner, loser):
    await race(winner, loser)
    for peer, home in ((winner, 2), (loser, 1)):
        await peer.play(line_to(peer.game, home))
        await peer.ok("stop")
    return (await winner.next("result", race=winner.race))["race"]


async def board(peer, name):
    return [(row["name"], row["value"]) for row in (await peer.ok("leaderboard", board=name))["rows"]]
