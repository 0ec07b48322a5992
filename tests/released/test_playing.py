"""The first release's plain client and bots, against today's server."""

import re
import subprocess

import pytest

from tests.support.lines import SEED, known_win
from tests.support.programs import ENVIRONMENT, PlainClient, eventually, run
from tests.support.released import release
from tests.support.wire import Peer, lobby

INVITATION = r"http://\S+/r/\w+"


async def test_a_race_to_its_result_and_a_rematch(person):
    with (
        person("Ann").play("host", "--seed", SEED, "--countdown", 0) as ann,
        person("Борис").play("join", (await ann.see(INVITATION))[0]) as boris,
    ):
        boris.type("ready")
        await ann.see(r"Борис +0 +ready")
        ann.type("start", *known_win())
        await boris.see("Ann: 96/96 home, won")
        boris.type("stop")
        await boris.see(r"1 +Ann +won +96")
        boris.type("rematch", "ready")
        await ann.see(r"(?s)Result.*Борис +0 +ready")
        ann.type("start")
        # Not its board: that client tells runs apart by id(), and so at times does not print the second.
        await boris.see("(?s)Result.*Type a move")


async def test_a_run_goes_on_across_a_restart_of_the_server(person, server):
    with person("Cleo").play("host", "--seed", SEED, "--countdown", 0) as cleo:
        cleo.type("start", *known_win()[:20], "say twenty")
        await cleo.see("<Cleo> twenty")
        server.kill()
        await cleo.see("Connection lost")
        cleo.type(*known_win()[20:])
        await server.restart()
        await cleo.see(r"1 +Cleo +won +96")


async def test_the_daily_deal(person):
    with person("Dora").play("daily") as dora:
        dora.type("start", "*", "stop")
        await dora.see(r"1 +Dora +stopped")


async def test_a_kicked_player_is_told(person):
    with person("Host").play("host") as host, person("Pest").play("join", (await host.see(INVITATION))[0]) as pest:
        await host.see(r"Pest +0")
        host.type("kick Pest")
        await pest.see("The host has removed you")


async def test_a_banned_player_is_told(person, server):
    with person("Cheat").play("host", "--seed", SEED, "--countdown", 0) as cheat:
        cheat.type("start")
        await cheat.see("Time left")
        assert run("crescent-admin", *server.store_flags, "ban", "Cheat").returncode == 0
        await cheat.see("has banned this player")


@pytest.mark.timeout(300)
async def test_a_tournament_with_bots(person, tmp_path):
    boss = person("Boss")
    created = boss.run("tournament", "create", "Cup", "--rounds", 2, "--auto", 0, "--countdown", 0)
    link = re.search(r"http://\S+", created)[0]
    with (
        person("Edda").play("tournament", "join", link) as edda,
        PlainClient(tmp_path, "bot", link, "--count", 2, "--speed", 5000, program=release().crescent) as bots,
    ):
        await edda.see("Players entered: 3", 150)  # the bots first compile that release's solver
        boss.run("tournament", "next", link)
        for number in (1, 2):
            await edda.see(rf"(?s)round {number} of 2.*(Time left|/96 home)")  # as above, a board may be left out
            edda.type("*", "stop")
        await eventually(lambda: edda.process.poll() == bots.process.poll() == 0, 60)
    assert re.search(r"3 +Edda", boss.run("tournament", "standings", link))


async def test_the_bot_in_that_releases_docs(server):
    example = re.search(r"```python\n(.*?)```", (release().folder / "docs/bots.md").read_text("utf-8"), re.DOTALL)[1]
    host = await (await Peer.open(server.url)).hello(name="Rival")
    command = [release().python, "-c", example, server.address, await lobby(host, seed=SEED)]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as bot:
        try:
            await host.next(
                "room", lambda room: any(row["name"] == "Greedy" and row["ready"] for row in room["players"])
            )
            await host.ok("start")
            await host.board()
            await host.ok("stop")
            await eventually(lambda: bot.poll() is not None)
        finally:
            bot.kill()
            await host.close()
        assert bot.stdout.read().startswith("[(1, 'Greedy', ")
