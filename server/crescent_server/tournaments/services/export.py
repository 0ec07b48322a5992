"""A tournament as a file. The JSON has every run's record, so it is made a part at a time, and nothing waits long."""

from itertools import groupby
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from crescent_server.hosting.node import Node
from crescent_server.race.views import standing_view
from crescent_server.results.publishing import sheets, tables
from crescent_server.results.publishing.markdown import markdown
from crescent_server.runtime.pacing import Pace, in_background
from crescent_server.services.actor import Actor
from crescent_server.times import NO_TIME, Moment
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Entrant, Tournament
from crescent_server.tournaments.services import editions
from crescent_server.tournaments.services.participants import loaded
from crescent_server.tournaments.views.spreadsheet import standings_csv
from crescent_server.tournaments.views.tournament_views import report_view, tournament_view
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.spreadsheet import csv_text

RUNS_PER_PART = 100
_END = "]}"  # of the list of runs, which comes last, and of the file


class PlayedHeat(NamedTuple):
    round: int
    race: str
    void: bool


class ExportedRun(BaseModel):
    round: int
    race: str
    void: bool
    player: str
    standing: replies.Standing | None
    record: replies.Json | None = Field(description="A game's record, as `crescent verify` reads it.")


class ExportedTournament(BaseModel):
    format: Literal["crescent-tournament/1"] = "crescent-tournament/1"
    tournament: replies.Tournament
    tie_breaks: dict[str, list[replies.TieBreak]]
    log: list[replies.LogLine]
    runs: list[ExportedRun]


async def export(node: Node, actor: Actor, request: requests.TournamentExport) -> replies.Export:
    if request.season:
        return replies.Export(text=await _season(node, actor, request), more=False)
    hosted = await loaded(node, actor, request.tournament)
    if request.format == "markdown":
        return replies.Export(text=await hosted.view(_markdown, actor.language), more=False)
    if request.format == "csv":
        return replies.Export(text=await hosted.view(_csv, request.separator), more=False)
    with hosted.held():
        return await _json_part(node, hosted, request.part, actor.id)


async def _season(node: Node, actor: Actor, request: requests.TournamentExport) -> str:
    if request.format == "json":
        raise Refusal(Code.BAD_FRAME, "A season is exported as CSV or Markdown.")
    table = await editions.season(node, actor, requests.TournamentSeason(tournament=request.tournament))
    if request.format == "csv":
        return await in_background(lambda: csv_text(sheets.season(table), request.separator))
    return await in_background(lambda: markdown(tables.season(table), actor.language))


def _markdown(tournament: Tournament, language: str) -> str:
    return markdown(tables.tournament(tournament_view(tournament, NO_TIME)), language)


def _csv(tournament: Tournament, separator: str) -> str:
    return standings_csv(report_view(tournament, NO_TIME, for_organiser=False), separator)


def _unsealed_runs(tournament: Tournament) -> list[tuple[PlayedHeat, Entrant, list[str]]]:
    return [
        (PlayedHeat(played.number, heat.race, heat.void), entrant.model_copy(), heat.racers_for(entrant))
        for played in tournament.rounds
        if not tournament.is_sealed(played.number)
        for pairing, heat in played.heats()
        for entrant in map(tournament.entrants.__getitem__, pairing.players_in(heat))
    ]


def _head(tournament: Tournament, now: Moment) -> str:
    """The file up to its first run."""
    report = report_view(tournament, now, for_organiser=False)
    file = ExportedTournament(tournament=report.tournament, tie_breaks=report.tie_breaks, log=report.log, runs=[])
    return file.model_dump_json().removesuffix(_END)


async def _json_part(node: Node, hosted: HostedTournament, part: int, reader: str | None) -> replies.Export:
    everything = await hosted.view(_unsealed_runs)
    start, end = part * RUNS_PER_PART, (part + 1) * RUNS_PER_PART
    text = ",".join(await _rows(node, everything[start:end], reader))
    if part == 0 and hosted.current.is_over:  # it is at its largest, and no clock runs, so it is made once
        text = await hosted.view(_head, NO_TIME) + text
    elif part == 0:
        async with hosted.unchanging:
            text = await in_background(_head, hosted.current, node.committer.moment()) + text
    elif text:
        text = "," + text
    more = end < len(everything)
    return replies.Export(text=text if more else f"{text}{_END}\n", more=more)


async def _rows(node: Node, wanted: list[tuple[PlayedHeat, Entrant, list[str]]], reader: str | None) -> list[str]:
    rows, pace, archive = [], Pace(), node.ledger.archive
    for heat, group in groupby(wanted, key=lambda run: run[0]):
        found, entrants = await archive.races([heat.race]), [(entrant, ids) for _, entrant, ids in group]
        names = {entrant.holder: entrant.name for entrant, _ in entrants}
        standings = {standing.id: standing for past in found for standing in past.result.standings}
        # A race knows a player by the id that held the entry at the time.
        racers = {one.holder: next(filter(standings.__contains__, ids), one.holder) for one, ids in entrants}
        runs = await archive.runs(found[0], list(racers.values())) if found else {}
        if runs:
            await node.ledger.known_deals.note_shown(reader, found[0].result.seed)
        for player, racer in racers.items():
            standing = standings[racer].model_copy(update={"id": player}) if racer in standings else None
            record = runs[racer].record(found[0]).to_json() if racer in runs else None
            shown = standing_view(standing, names) if standing else None
            rows.append(ExportedRun(**heat._asdict(), player=player, standing=shown, record=record).model_dump_json())
            await pace.give_way()
    return rows
