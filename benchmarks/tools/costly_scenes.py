"""The largest things that a request can be about, made through the protocol with the default limits."""

import asyncio
from functools import wraps
from random import Random

from benchmarks.tools.load import START, drain, gather_limited, hang_up
from benchmarks.tools.racers import Racer, crowd, start_race
from crescent_server.race.views import OWN_RUN_MOVES
from crescent_server.runtime.config import Config
from tests.support.lines import SEED, line_to, wander

LIMITS = Config()
CROWD, ENTRANTS, LONG_RUNS, LONG_RUN = 500, 1000, 32, 590
# Each of these letters unfolds into eighteen when names are compared.
ROSTER = ["\ufdfa" * 28 + f"{number:04}" for number in range(ENTRANTS)]


def once(make):
    @wraps(make)
    async def made(self):
        if make not in self.made:
            self.made[make] = await make(self)
        return self.made[make]

    return made


class Scenes:
    """Each method sets a scene up through `sender`, whose player then sends, and returns the fields that name it."""

    def __init__(self, server):
        self.server, self.made, self.sender = server, {}, None
        self.last_racers = []

    @once
    async def crowd(self):
        return await crowd(self.server, CROWD)

    @once
    async def _crowded_room(self):
        code = (await self.sender.ask("create", settings={"max_players": 2000}))["room"]
        await gather_limited(guest.ask("join", room=code) for guest in await self.crowd())
        return code, self.sender.welcome["token"]

    async def guest_in_lobby(self):
        return {"room": (await self._crowded_room())[0]}

    async def lobby(self):
        """The sender hosts, and the whole crowd is seated and connected."""
        code, token = await self._crowded_room()
        self.sender.welcome = await self.sender.ask("hello", protocol=1, token=token)
        while self.last_racers:
            await self.last_racers.pop().ask("stop")
        while (await self.sender.ask("join", room=code))["phase"] != "lobby":
            await self.sender.ask_anyway("stop")
            await self.sender.ask_anyway("rematch")
        settings = {"seed": SEED, "winnable": False, "rules": {}, "countdown": 0, "listed": True}
        room = await self.sender.ask("configure", settings=settings)
        self.sender.dealt.clear()
        return {"room": code, "player": room["players"][1]["id"]}

    async def race(self):
        """The sender races alone in that room, and the crowd looks on."""
        scene = await self.lobby()
        await self.sender.ask("start", force=True)
        await self.sender.dealt.wait()
        return scene | {"race": self.sender.race}

    async def last_racer(self):
        """In that room the sender has stopped, and one rival plays on."""
        scene, rival = await self.lobby(), (await self.crowd())[-1]
        await rival.ask("join", room=scene["room"])
        await rival.ask("ready", ready=True)
        await self.sender.ask("start", force=True)
        await self.sender.dealt.wait()
        await self.sender.ask("stop")
        self.last_racers.append(rival)
        return scene | {"player": rival.welcome["player"]["id"]}

    async def longest_run(self):
        """The sender has made as many moves as `own_run` gives, and stopped."""
        scene, line = await self.race(), wander(START, OWN_RUN_MOVES, Random(1))
        each_second = int(0.9 * LIMITS.message_rate)
        for start in range(0, len(line), each_second):
            self.sender.send_line(line[start : start + each_second], start + 1)
            await asyncio.sleep(1)
        await self.sender.ask("stop")
        return scene

    @once
    async def past_race(self):
        """The whole crowd raced, and its leaders made as many moves as one burst allows."""
        racers, line = await self.crowd(), wander(START, LONG_RUN, Random(1))
        await start_race(racers)
        for index, racer in enumerate(racers):
            racer.send_line(line if index < LONG_RUNS else line[:1])
            await drain([racer])
        await gather_limited(racer.ask("stop") for racer in racers)
        while (await racers[0].ask_anyway("race", race=racers[0].race))["type"] == "error":
            await asyncio.sleep(0.1)
        return {"race": racers[0].race, "player": racers[0].welcome["player"]["id"]}

    async def as_past_racer(self):
        scene = await self.past_race()
        self.sender.welcome = await self.sender.ask("hello", protocol=1, token=(await self.crowd())[0].welcome["token"])
        return scene | {"challenge": (await self.sender.ask("challenge", race=scene["race"]))["challenge"]}

    async def as_challenged(self):
        """The sender has made a first attempt at a challenge from that race."""
        scene, challenger = await self.past_race(), (await self.crowd())[0]
        about = {"challenge": (await challenger.ask("challenge", race=scene["race"]))["challenge"]}
        await self.sender.ask("accept", **about)
        self.sender.dealt.clear()
        await self.sender.ask("start")
        await self.sender.dealt.wait()
        await self.sender.ask("stop")
        while not (await self.sender.ask("challenge_info", **about))["own"]:
            await asyncio.sleep(0.1)
        return about

    @once
    async def leaderboards(self):
        """A thousand rated players."""
        racers = await crowd(self.server, ENTRANTS)
        await start_race(racers, seed=None)
        # A race in which no card gets home is not rated.
        line = line_to(racers[0].dealt_game(), 1)
        for racer in racers:
            racer.send_line(line)
        await gather_limited(racer.ask("stop") for racer in racers)
        while len((await self.sender.ask("leaderboard", board="rating", limit=1000))["rows"]) < ENTRANTS:
            await asyncio.sleep(0.2)
        hang_up(racers)  # or sending each of them the result would be taken for the cost of the request
        await asyncio.sleep(3)
        return {}

    @once
    async def open_rooms(self):
        await gather_limited(guest.ask("create", settings={"listed": True}) for guest in (await self.crowd())[:100])
        return {}

    async def many_seats(self):
        """Finished rooms do not count against the allowance of seats."""
        for _ in range(100):
            await self.sender.ask("create", settings={"countdown": 0})
            self.sender.dealt.clear()
            await self.sender.ask("start")
            await self.sender.dealt.wait()
            await self.sender.ask("stop")
            await asyncio.sleep(0.06)
        return {}

    async def many_blocked(self):
        for other in await self.crowd():
            await self.sender.ask("block", player=other.welcome["player"]["id"])
        return {"player": other.welcome["player"]["id"]}

    async def as_entrant(self):
        """The sender is one of a thousand, after a round."""
        scene = await self.swiss_round()
        (link,) = (await self.sender.ask("tournament_invite", **scene))["invitations"]
        await self.sender.ask("tournament_close", tournament=scene["tournament"])
        self.sender.welcome = await self.sender.ask("hello", protocol=1, code=link["code"])
        await asyncio.sleep(3)  # for the rooms to close
        return {"player": link["id"]}

    async def _tournament(self, format, names, **options):
        about = {
            "tournament": (await self.sender.ask("tournament_create", name="Big", format=format, **options))[
                "tournament"
            ]
        }
        for start in range(0, len(names), 500):
            await self.sender.ask("tournament_roster", **about, names=names[start : start + 500])
        return about | {"player": names[-1] if names else ""}

    async def club_night(self):
        """With all its members, and a line in its chat."""
        scene = await self._tournament("series", ROSTER, drop_in=True, repeat="daily", starts_at="2099-01-01T19:00Z")
        await self.sender.ask("chat", tournament=scene["tournament"], text="Welcome")
        return scene | {"player": self.sender.welcome["player"]["id"]}

    async def empty_tournament(self):
        return await self._tournament("swiss", [])

    async def full_tournament(self):
        return await self._tournament("swiss", ROSTER[1:])

    async def swiss_round(self):
        """Five hundred rooms, each with its race running."""
        scene = await self._tournament("swiss", ROSTER, check_in=0, settings={"countdown": 0})
        await self.sender.ask("tournament_next", **scene)
        await self._until(scene, "racing")
        return scene

    async def invitation(self):
        scene = await self.swiss_round()
        return scene | {"code": (await self.sender.ask("tournament_invite", **scene))["invitations"][0]["code"]}

    async def season(self):
        """Ten editions, each with all the members."""
        scene = await self.full_tournament()
        for _ in range(9):
            scene = {
                "tournament": (await self.sender.ask("tournament_create", after=scene["tournament"]))["tournament"]
            }
        return scene

    async def member_of_season(self):
        """Each edition is written again when its organisers change."""
        return await self.season() | {"player": ROSTER[-1]}

    async def swiss_break(self):
        scene = await self._tournament("swiss", ROSTER, check_in=0, settings={"countdown": 0, "time_limit": 1})
        await self.sender.ask("tournament_next", **scene)
        await self._until(scene, "break")
        return scene

    @once
    async def finished_round_robin(self):
        """Nobody came, so after two rounds the other 997 were empty."""
        options = {"check_in": 0, "auto_advance": 0, "settings": {"countdown": 0, "time_limit": 1}}
        scene = await self._tournament("round_robin", ROSTER, **options)
        await self.sender.ask("tournament_next", **scene)
        await self.sender.ask("tournament_watch", **await self.empty_tournament())  # follow it no longer
        poller = await Racer.sign_in(self.server)
        while (await poller.ask("tournament_export", **scene, format="csv"))["text"].count("round_") < ENTRANTS - 1:
            await asyncio.sleep(2)
        hang_up([poller])
        return scene

    async def _until(self, scene, step):
        while (await self.sender.ask("tournament_watch", **scene))["step"] != step:
            await asyncio.sleep(0.3)

    async def nothing(self):
        return {}
