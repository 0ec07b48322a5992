"""`python -m tests.stored.make FOLDER` keeps a small data set of today's format, and what it must answer.

Run it once for each new format. A folder that has been released is never made again.
"""

import asyncio
import json
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.lines import GENEROUS, SEED, known_win, line_to, winning_line
from tests.support.programs import Redis, Server, run
from tests.support.wire import Peer, race

SLOW = {"countdown": 0, "time_limit": 86_400, "rules": GENEROUS}


async def play_round(players, code, *, finish):
    for player in players:
        event = await player.ok("tournament_watch", tournament=code)
        await player.ok("join", room=event["room"])
        await player.ok("ready", ready=True)
    for home, player in enumerate(players, 1):
        await player.board()
        await player.play(line_to(player.game, home))
        if finish:
            await player.ok("stop")
    return event["room"]


async def live_a_little(server):
    """A won race, a challenge, a daily run, a blind race in progress and a Swiss in its second round."""

    async def player(**hello):
        return await (await Peer.open(server.url)).hello(**hello)

    ann, boris, cat, dan = [await player(name=name) for name in ("Ann", "Борис", "Cat", "Dan")]
    await race(ann, boris, **SLOW)
    await boris.play(line_to(boris.game, 20))
    await boris.ok("stop")
    await ann.play(winning_line(ann.game))
    won = (await ann.next("result"))["race"]
    challenge = (await ann.ok("challenge", race=won))["challenge"]
    await ann.ok("daily")
    await ann.ok("start")
    await ann.board()
    await ann.play(line_to(ann.game, 3))
    await ann.ok("stop")
    await ann.next("result")
    day = (await ann.ok("leaderboard", board="daily"))["day"]

    cup = (await ann.ok("tournament_create", name="Cup", format="swiss", rounds=2, settings=SLOW))["tournament"]
    (invitation,) = (await ann.ok("tournament_roster", tournament=cup, names=["Zoë"], reason="by post"))["invitations"]
    entrants = [boris, cat, dan, await player(code=invitation["code"])]
    for entrant in entrants:
        await entrant.ok("tournament_join", tournament=cup)
    await ann.ok("tournament_next", tournament=cup)
    await play_round(entrants, cup, finish=True)
    await ann.next("tournament", step="break")
    await ann.ok("tournament_next", tournament=cup)
    await play_round(entrants, cup, finish=False)

    blind = await race(ann, **SLOW | {"rules": {"face_down": True}})
    await ann.play(["*"])
    await ann.ok("chat", text="привет")
    await ann.ok("join", room=blind)
    board = await ann.next("board")
    questions = [
        *({"type": "leaderboard", "board": name, "rules": GENEROUS} for name in ("rating", "wins", "fastest")),
        {"type": "leaderboard", "board": "daily", "day": day},
        {"type": "stats"},
        {"type": "history", "offset": 1},  # the daily run's seed shows only on a later day
        {"type": "race", "race": won},
        {"type": "record", "race": won, "player": boris.id},
        {"type": "tournament_report", "tournament": cup},
    ]
    answers = [await ann.ok(question["type"], **question) for question in questions]
    for answer in answers:
        del answer["ref"]
    del answers[-1]["tournament"]["remaining_ms"]
    return {
        "token": ann.token,
        "asked": list(zip(questions, answers, strict=True)),
        "board": {key: board[key] for key in ("room", "race", "position", "seq")},
        "challenge": challenge,
        "tournament": cup,
        "entrants": [entrant.token for entrant in entrants],
    }


async def keep_store(target, store):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        redis = stack.enter_context(Redis(folder)) if store == "redis" else None
        with Server(folder, redis) as server:
            expected = await live_a_little(server)
            server.terminate()
        if redis:
            redis.call("SAVE")
            shutil.copy(Path(folder, "dump.rdb"), target)
        else:
            shutil.copy(Path(folder, "data", "crescent.sqlite3"), target)
            assert run("crescent-admin", "backup", target / "backup.gz", *server.store_flags).returncode == 0
    (target / f"{store}.json").write_text(json.dumps(expected) + "\n")


def keep_client_files(home):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        run("crescent", "stats", "--name", "Ann", "--server", server.address, home=home)
    run("crescent", "solo", SEED, home=home, input="\n".join(known_win()))
    run("crescent", "solo", "kept", "--rules", "casual", home=home, input="*\n")


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir()
    for store in ("sqlite", "redis"):
        asyncio.run(keep_store(target, store))
    keep_client_files(target / "client")
