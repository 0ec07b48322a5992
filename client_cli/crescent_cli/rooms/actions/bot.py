"""`crescent bot`: a player that uses the public library, like anybody's own bot would."""

import asyncio
from contextlib import suppress
from random import Random

from crescent_cli.connection import Connection
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests
from crescent_shared.solver.bots import Form, next_moves, pause_ms


async def play_on(connection: Connection, level: str, speed: float) -> None:
    """Race after race, until the tournament ends or the people have gone."""

    def finished() -> bool:
        if event := connection.tournament:
            return event.phase == "finished"
        room = connection.room
        deserted = room is not None and room.phase != "running" and room.host in (None, connection.player.id)
        return deserted or bool(connection.unseated)

    def unready() -> bool:
        room, me = connection.room, connection.me
        return bool(room and me and room.kind == "casual" and room.phase == "lobby" and not me.ready)

    own_seed = Random().random()
    while not finished():
        await connection.until(lambda: finished() or unready() or connection.playing)
        with suppress(Refusal):  # the race may close, or the lobby change, at any moment
            if unready():
                await connection.send(requests.Ready(ready=True))
            elif connection.playing:
                await _play_line(connection, level, speed, own_seed)
        if connection.failure:
            raise connection.failure
        await asyncio.sleep(0)


async def _play_line(connection: Connection, level: str, speed: float, own_seed: float) -> None:
    await connection.flush()
    run, random = connection.run, Random()
    if run is None or connection.room is None:
        return
    settings, same_all_run = connection.room.settings, Random(f"{own_seed} {run.race}")
    form = Form.drawn(level, settings.target, settings.time_limit, same_all_run)
    moves = (await asyncio.to_thread(next_moves, run.game, form, random))[: max(0, form.most_moves - run.seq)]

    def interrupted() -> bool:
        return not connection.playing or connection.run is None or connection.run.race != run.race

    if not interrupted() and not moves:
        await connection.send(requests.Stop())
    for move in moves:
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.until(interrupted), pause_ms(move, form, random) / 1000 / speed)
        if interrupted():
            return
        connection.play(move)
