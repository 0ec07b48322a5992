"""What one step has changed, so that the checks need look no further."""

from typing import NamedTuple

from tests.walker.world import is_ok


class Changes(NamedTuple):
    asked: list  # (who, the request or command, its fields, the reply)
    rooms: list
    races: list  # newly counted
    reports: list  # of each tournament that has changed: the one before, or None, and the one now
    is_thorough: bool  # everything is to be checked

    def done(self, *types):
        return [(person, fields, reply) for person, type, fields, reply in self.asked if type in types and is_ok(reply)]


async def collect(world, *, is_thorough):
    await world.server.rest()
    facts, memory, reports = world.facts, world.memory, []
    asked, rooms, codes = world.asked, list(facts.changed_rooms.values()), facts.changed_tournaments
    world.asked, facts.changed_rooms, facts.changed_tournaments = [], {}, {}
    is_thorough = is_thorough or any(type in ("admin_restore", "admin_move") for _, type, _, _ in asked)
    if codes or is_thorough:
        await world.server.finish_recount()
    for code in list(memory.reports | codes if is_thorough else codes):
        world.visitor.given.add(code)
        reports.append(
            (memory.reports.get(code), await world.read(world.visitor, "tournament_report", tournament=code))
        )
        memory.reports[code] = reports[-1][1]
    for _, report in reports:
        _remember(world, report, asked)
    was_played_offline = any(type in ("practice_played", "practice_resume") for _, type, _, _ in asked)
    races = await facts.new_races() if rooms or was_played_offline or is_thorough else []
    return Changes(asked, rooms, races, reports, is_thorough)


def _remember(world, report, asked):
    event, memory = report["tournament"], world.memory
    code, corrections = event["tournament"], memory.corrections[event["tournament"]]
    for row in (*event["standings"], *event["organisers"], *event["applicants"], *event["invited"]):
        if row["id"] in world.people:
            world.people[row["id"]].given.add(code)
    for line in report["log"]:
        if line["act"] == "correct" and line["number"] not in corrections:
            corrections[line["number"]] = next(fields for _, type, fields, _ in asked if type == "tournament_correct")
    if any(row["status"] in ("withdrawn", "disqualified") for row in event["standings"]):
        memory.have_lost_entrants.add(code)
    withdrawn = {row["id"] for row in event["standings"] if row["status"] == "withdrawn"}
    memory.leavers[code] |= withdrawn
    has_bracket = event["format"] == "knockout" or event["options"]["finalists"]
    forfeits = any(line["act"] in ("disqualify", "rerun") for line in report["log"]) or (withdrawn and has_bracket)
    if code in memory.have_lost_entrants and (forfeits or memory.leavers[code] != withdrawn):
        memory.have_overruled_moves.add(code)


def corrected_rounds(world, code):
    """Where a correction may stand: it has not been undone."""
    made = world.memory.corrections[code]
    lines = world.memory.reports[code]["log"]
    return {made[line["number"]]["round"] for line in lines if line["number"] in made and not line["undone"]}
