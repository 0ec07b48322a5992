"""Whatever today's server sends to a hello without `revision`, the first release's own models can read."""

import json

from tests.support.lines import SEED, known_win, line_to
from tests.support.programs import run
from tests.support.released import release
from tests.support.wire import lobby, race

READ_EACH_LINE = """
import sys
from crescent_shared.protocol.replies import SERVER_MESSAGE

for line in sys.stdin:
    try:
        SERVER_MESSAGE.validate_json(line)
    except ValueError as error:
        print(line, error)
"""
# All of that release's but `status`, which needs an outage.
TYPES = {
    *("error", "welcome", "pong", "link", "result", "room", "board", "ack", "refused", "progress", "unseated"),
    *("left", "chat", "rooms", "challenge", "record", "race", "leaderboard", "stats", "history", "tournament"),
    *("tournament_report", "tournament_invitations", "tournament_export"),
}


def unreadable(frames):
    done = run(release().python, "-c", READ_EACH_LINE, input="\n".join(map(json.dumps, frames)))
    assert done.returncode == 0, done.stderr
    return done.stdout


class Crowd:
    """Says hello as that release did, and keeps every connection's frames."""

    def __init__(self, site):
        self._site, self._peers = site, []

    async def player(self, **identity):
        peer = await self._site.connect()
        welcome = await peer.ok("hello", protocol=1, **identity)
        peer.id, peer.token = welcome["player"]["id"], welcome["token"]
        self._peers.append(peer)
        return peer

    async def players(self, *names):
        return [await self.player(name=name) for name in names]

    @property
    def frames(self):
        return [frame for peer in self._peers for frame in peer.frames]


async def use_a_lobby(crowd):
    host, guest, pest = await crowd.players("Host", "Guest", "Pest")
    code = await lobby(host, guest, pest, listed=True)
    await host.ok("configure", settings={"rules": {"undo": True}, "time_limit": 60})
    await host.ok("add_bot", level="easy")
    await guest.ok("chat", text="hello")
    await host.ok("mute", player=pest.id)
    await host.ok("kick", player=pest.id)
    await pest.ok("rooms")
    await (await crowd.player(token=guest.token)).ok("join", room=code)
    await guest.next("unseated")
    await host.refusal("create", settings={"colour": "green"})
    await pest.refusal("join", room="NOPE")
    for request in ("ping", "link", "leave"):
        await host.ok(request)


async def race_and_look_it_up(crowd):
    ann, bob, eve = await crowd.players("Ann", "Bob", "Eve")
    await eve.ok("watch", room=await race(ann, bob, seed=SEED))
    await bob.refusal("move", seq=1, move="a>a")
    await bob.play(["*"])
    await eve.next("progress")
    await ann.play(known_win())
    await bob.ok("stop")
    finished = (await ann.next("result"))["race"]
    await eve.ok("race", race=finished)
    await eve.ok("record", race=finished, player=ann.id)
    await eve.ok("accept", challenge=(await ann.ok("challenge", race=finished))["challenge"])
    await bob.ok("rematch")

    await race(ann, bob, rules={"face_down": True})
    for player in (ann, bob):
        await player.play(["*"])
        await player.ok("stop")
    await ann.next("result", lambda result: result["race"] != finished)
    await ann.ok("daily")
    await ann.ok("start")
    for board in ("rating", "wins", "fastest", "daily"):
        await ann.ok("leaderboard", board=board)
    await ann.ok("stats")
    await ann.ok("history")


async def play_a_round(crowd, format):
    boss, *entrants = await crowd.players(*(f"{format} {number}" for number in range(4)))
    options = {"format": format, "check_in": 0, "settings": {"countdown": 0}}
    created = await boss.ok("tournament_create", name="Cup", **options)
    about = {"tournament": created["tournament"]}
    for entrant in entrants:
        await entrant.ok("tournament_join", **about)
    invited = (await boss.ok("tournament_roster", names=[f"{format} guest"], **about))["invitations"][0]
    await boss.ok("tournament_disqualify", player=invited["id"], reason="absent", **about)
    await boss.ok("tournament_announce", text="Welcome", **about)
    opened = await boss.ok("tournament_next", **about)
    for match in opened["matches"]:
        for entrant in entrants:
            if match["room"] and entrant.id in match["players"]:
                await entrant.next("tournament", room=match["room"])
                await entrant.ok("join", room=match["room"])
                await entrant.board()
                await entrant.play(line_to(entrant.game, 1) if entrant.id == match["players"][0] else ["*"])
                await entrant.ok("stop")
    await boss.next("tournament", lambda event: event["step"] == "break")
    await entrants[0].ok("tournament_withdraw", **about)
    for request in ("tournament_pause", "tournament_report", "tournament_export", "tournament_cancel"):
        await boss.ok(request, **about)


async def test_the_release_can_read_every_frame_of_a_broad_session(sqlite_site):
    release()
    crowd = Crowd(sqlite_site)
    await use_a_lobby(crowd)
    await race_and_look_it_up(crowd)
    for format in ("series", "swiss", "knockout", "round_robin"):
        await play_a_round(crowd, format)
    assert unreadable(crowd.frames) == ""
    assert {frame["type"] for frame in crowd.frames} >= TYPES


async def test_the_check_notices_a_setting_that_the_release_does_not_know(sqlite_site):
    room = await (await Crowd(sqlite_site).player(name="Ann")).ok("create")
    assert "settings.mode" in unreadable([room | {"settings": room["settings"] | {"mode": "sprint"}}])
