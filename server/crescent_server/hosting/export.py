"""A tournament as one JSON file with every run's record, made a part at a time so that nothing waits long."""

from itertools import groupby

from pydantic_core import to_json

from crescent_server.hosting.node import Node
from crescent_server.hosting.tournament import HostedTournament
from crescent_server.pacing import Pace, in_background
from crescent_server.tournament.state import Tournament
from crescent_server.tournament.views import report_view
from crescent_shared.protocol.replies import Export

RUNS_PER_PART = 100


def _open_runs(tournament: Tournament) -> list[tuple[int, str, bool, str]]:
    """Round, race, whether it is void, and player. Runs of a sealed round are left out."""
    return [
        (played.number, game.race, game.void, player)
        for played in tournament.rounds
        if not tournament.is_sealed(played.number)
        for pairing, game in played.games()
        for player in pairing.players
    ]


def _head(tournament: Tournament, now: int) -> str:
    report = report_view(tournament, now, for_organiser=False)
    head = {
        "format": "crescent-tournament/1",
        **{key: getattr(report, key) for key in ("tournament", "tie_breaks", "log")},
    }
    return to_json(head).decode()[:-1] + ',"runs":['


async def json_part(node: Node, hosted: HostedTournament, part: int) -> Export:
    text, pace = "", Pace()
    if part == 0:
        async with hosted.standing_still:
            text = await in_background(_head, hosted.current, node.committer.now())
    everything = await hosted.view(_open_runs)
    rows = []
    wanted = everything[part * RUNS_PER_PART : (part + 1) * RUNS_PER_PART]
    for (number, race, void), group in groupby(wanted, key=lambda run: run[:3]):
        players, found = [run[3] for run in group], await node.archive.races([race])
        runs = await node.archive.runs(found[0], players) if found else {}
        standings = {standing.id: standing for past in found for standing in past.result.standings}
        for player in players:
            record = runs[player].record(found[0]).to_json() if player in runs else None
            row = {
                "round": number,
                "race": race,
                "void": void,
                "player": player,
                "standing": standings.get(player),
                "record": record,
            }
            rows.append(to_json(row).decode())
            await pace.give_way()
    more = (part + 1) * RUNS_PER_PART < len(everything)
    return Export(text=text + "," * bool(part and rows) + ",".join(rows) + "]}\n" * (not more), more=more)
