"""A scripted server on loopback, and frames that a later release might send."""

import json
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED

HANG_UP = object()
ANN, BOB = {"id": "p1", "name": "Ann"}, {"id": "p2", "name": "Bob"}
WELCOME = {"type": "welcome", "player": ANN, "token": "secret", "active": [], "motto": "new"}
RULES = {"reshuffles": 99, "jokers": 2}
SETTINGS = {
    "rules": RULES,
    "seed": None,
    "winnable": False,
    "time_limit": 31 * 86_400,
    "grace": 300,
    "countdown": 5,
    "max_players": 50_000,
    "listed": False,
    "handicap": {"cards": 3},
}
START = Game.from_seed(SEED, Rules.from_server(RULES))
STANDING = ANN | {"place": 1, "state": "gave_up", "home": 5, "moves": 9, "time_ms": 1000}
RESULT = {"type": "result", "room": "FHK", "race": "r1", "seed": "1", "ranked": True, "standings": [STANDING]}


def player(person, state="playing"):
    return person | {
        "ready": True,
        "connected": True,
        "state": state,
        "home": 0,
        "best": 0,
        "moves": 0,
        "reshuffles": 9,
    }


def room(**changes):
    phase = changes.get("phase", "lobby")
    stage = {"running": "racing", "finished": "result"}.get(phase, phase)
    return {
        "you": {"stage": stage, "offers": ["swap_sides", "leave"], "may": ["swap_sides"], "mood": "calm"},
        "type": "room",
        "room": "FHK",
        "kind": "relay",
        "deal": "being_voted_on",
        "phase": "lobby",
        "race": "r1",
        "host": BOB["id"],
        "settings": SETTINGS,
        "remaining_ms": 60_000,
        "last_result": None,
        "player_count": 2,
        "players": [player(ANN), player(BOB, "on_hold")],
    } | changes


def board(*moves, **changes):
    position = START.play_all(moves).position.to_json()
    clocks = {"elapsed_ms": 0, "remaining_ms": 60_000}
    return {"type": "board", "room": "FHK", "race": "r1", "position": position, "seq": len(moves), **clocks} | changes


def tournament(**changes):
    options = {"rounds": 999, "check_in": 10**6, "auto_advance": None, "registration": True, "seeding": "by_lot"}
    return {
        "type": "tournament",
        "tournament": "LMQ",
        "name": "Cup",
        "format": "double_knockout",
        "phase": "suspended",
        "step": "counting_votes",
        "round": 1,
        "rounds": 999,
        "remaining_ms": None,
        "room": None,
        "standings": [
            ANN | {"place": 1, "points": 2, "status": "on_leave", "rounds": [2]},
            BOB | {"place": 2, "points": 0, "rounds": [0, None, 1]},
        ],
        "matches": [{"round": 1, "room": "FHK", "players": ["p2", "house"], "finished": True, "slot": 0}],
        "options": options | {"drop": 0, "finalists": 0, "best_of": 99},
        "settings": SETTINGS,
        "organisers": [ANN],
        "applicants": [],
        "paused": False,
        "cancelled": False,
        "stalled": False,
        "announcement": None,
        "longest_ms": {},
    } | changes


def report():
    tie_breaks = {ANN["id"]: [{"name": "head_to_head", "value": 1, "working": "1"}]}
    return {"type": "tournament_report", "tournament": tournament(), "tie_breaks": tie_breaks, "log": []}


class LaterServer:
    """`script` gives, by type of request, the reply or a list that starts with it; or a function that returns that."""

    def __init__(self):
        self.script, self.received, self._socket = {"hello": WELCOME}, [], None

    async def __aenter__(self):
        self._server = await serve(self._converse, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self._server.wait_closed()

    async def _converse(self, socket):
        self._socket = socket
        with suppress(ConnectionClosed):
            async for text in socket:
                request = json.loads(text)
                ref = request.pop("ref", None)
                self.received.append(request)
                answer = self.script[request["type"]]
                answer = answer(request) if callable(answer) else answer
                if answer is HANG_UP:
                    return
                reply, *announcements = answer if isinstance(answer, list) else [answer]
                for frame in (reply | {"ref": ref} if ref else reply, *announcements):
                    await socket.send(json.dumps(frame))

    async def announce(self, *frames):
        for frame in frames:
            await self._socket.send(frame if isinstance(frame, str) else json.dumps(frame))

    async def hang_up(self):
        await self._socket.close()

    def of_type(self, type):
        return [request for request in self.received if request["type"] == type]
