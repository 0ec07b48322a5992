"""Finished races, fetched from the server."""

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.rooms.text import label
from crescent_cli.study.actions.replays import MOST_RUNS, Replay
from crescent_cli.ui.actions.questions import Agree
from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
from crescent_shared.codes import Code
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests


async def race_or_last(connection: Connection, race: str | None) -> str:
    if race:
        return Invitation.of_race(race).code
    if not (races := (await connection.send(requests.History(limit=1))).races):
        raise Refusal(Code.NO_SUCH_RACE, "You have not finished a race yet.")
    return races[0].race or ""


async def replays_of(connection: Connection, race: str, agree: Agree | None = None) -> list[Replay]:
    """The player's own run first, then the leaders'."""
    result = (await send_if_agreed(connection, checked(requests.Race, race=race), agree)).result
    own, firsts = connection.player_id, [standing for standing in result.standings if standing.place == 1]
    replays = []
    for standing in sorted(result.standings, key=lambda standing: standing.id != own)[:MOST_RUNS]:
        try:
            reply = await connection.send(requests.Record(race=race, player=standing.id))
        except Refusal as refusal:
            if refusal.code != Code.NO_SUCH_PLAYER:  # erased
                raise
        else:
            record, is_winner = Record.from_json(reply.record), firsts == [standing]
            replays.append(Replay(label(standing), record, is_winner=is_winner, is_anothers=standing.id != own))
    if not replays:
        raise Refusal(Code.NO_SUCH_RACE, "That race has no run left to show.")
    return replays
