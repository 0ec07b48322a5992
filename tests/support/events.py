"""Steps of a tournament, for bare clients."""

import json

from tests.support.lines import line_to


async def create(boss, *players, settings=None, **options):
    fields = {"name": "Club night", "format": "series", "settings": {"countdown": 0} | (settings or {})}
    code = (await boss.ok("tournament_create", **fields | options))["tournament"]
    for player in players:
        await player.ok("tournament_join", tournament=code)
    return code


async def check_in(*players, round=1):
    for player in players:
        old = player.old_rooms = {None, getattr(player, "room", None), *getattr(player, "old_rooms", ())}
        player.room = (await player.next("tournament", lambda event, old=old: event["room"] not in old, round=round))[
            "room"
        ]
        await player.ok("join", room=player.room)
        await player.ok("ready", ready=True)
    for player in players:
        await player.board()


async def finish(player, home):
    await player.play(line_to(player.game, home))
    await player.ok("stop")


async def export(peer, code):
    parts = []
    while not parts or parts[-1]["more"]:
        parts.append(await peer.ok("tournament_export", tournament=code, format="json", part=len(parts)))
    return json.loads("".join(part["text"] for part in parts))


async def begin_attempt(player, code):
    """In a league's open round."""
    player.room = (await player.ok("tournament_watch", tournament=code))["room"]
    await player.ok("join", room=player.room)
    await player.ok("start")
    await player.board()


async def attempt(player, code, home):
    await begin_attempt(player, code)
    await finish(player, home)
    await player.next("result", race=player.race)


def table(event):
    return [(row["name"], row["points"]) for row in event["standings"]]


class Event:
    """A tournament and its first organiser."""

    def __init__(self, boss, code):
        self.boss, self.code = boss, code

    async def ok(self, name, by=None, **fields):
        return await (by or self.boss).ok(f"tournament_{name}", tournament=self.code, **fields)

    async def ask(self, name, by=None, **fields):
        return await (by or self.boss).ask(f"tournament_{name}", tournament=self.code, **fields)

    async def until(self, by=None, where=None, **fields):
        """The state as it is if that fits, or else the first later one that does."""
        peer = by or self.boss
        since = len(peer.frames)
        await peer.send("tournament_watch", tournament=self.code)

        def fits(frame):
            is_new = any(frame is later for later in peer.frames[since:])
            return is_new and (not where or where(frame))

        return await peer.next("tournament", fits, tournament=self.code, **fields)
