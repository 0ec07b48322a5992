"""Steps of a tournament, for bare clients."""

from tests.support.lines import line_to


async def create(boss, *players, settings=None, **options):
    fields = {"name": "Club night", "format": "series", "settings": {"countdown": 0} | (settings or {})}
    code = (await boss.ok("tournament_create", **fields | options))["tournament"]
    for player in players:
        await player.ok("tournament_join", tournament=code)
    return code


async def check_in(*players, round=1):
    for player in players:
        old = getattr(player, "room", None)
        player.room = (
            await player.next("tournament", lambda event, old=old: event["room"] not in (None, old), round=round)
        )["room"]
        await player.ok("join", room=player.room)
        await player.ok("ready", ready=True)
    for player in players:
        await player.board()


async def finish(player, home):
    await player.play(line_to(player.game, home))
    await player.ok("stop")
