"""An undo gives back exactly the earlier table, or is refused.

While nothing else happens to a tournament, its table depends only on which acts stand. So the walker keeps each table
that it has seen under those acts, and whenever undoing leads back to them, in whatever order, it must see that table.
"""

from collections import defaultdict

from tests.walker.checks.base import Check, expect, only
from tests.walker.steps.organising import UNDOABLE


def _table(event):
    rows = {row["id"]: only(row, "place", "points", "status", "rounds", "dropped") for row in event["standings"]}
    people = {key: sorted(one["id"] for one in event[key]) for key in ("organisers", "invited", "applicants")}
    if event["next_edition"]:  # they follow the latest, whose acts are in its own log
        del people["organisers"]
    return {**only(event, "phase", "cancelled", "round"), "champions": sorted(event["champions"]), **people, **rows}


def _course(event):
    return _table(event), event["matches"], event["options"]


def _acts_that_stand(report):
    return tuple(line["number"] for line in report["log"] if line["act"] != "undo" and not line["undone"])


def _games(event):
    return [(match["race"], match["finished"]) for match in event["matches"] if match["race"] and not match["void"]]


def _has_gained_an_edition(before, report):
    return before and before["tournament"]["next_edition"] != report["tournament"]["next_edition"]


def _is_in_play(event):
    return event["step"] in ("check_in", "racing")


class Undoing(Check):
    def __init__(self, world):
        super().__init__(world)
        self._tables = defaultdict(dict)

    async def after(self, changes):
        acts = changes.done(*(f"tournament_{act}" for act in (*UNDOABLE, "undo")))
        for before, report in changes.reports:
            code = report["tournament"]["tournament"]
            if changes.done("admin_restore") or _has_gained_an_edition(before, report):
                self._tables.pop(code, None)
            elif before and any(fields["tournament"] == code for _, fields, _ in acts):
                self._follow_act(before, report)
            elif before and _course(before["tournament"]) != _course(report["tournament"]):
                self._tables.pop(code, None)

    def _follow_act(self, before, report):
        was, event = before["tournament"], report["tournament"]
        tables = self._tables[event["tournament"]]
        undone = [new for old, new in zip(before["log"], report["log"], strict=False) if new["undone"] > old["undone"]]
        if not _is_in_play(was):  # or the act may have ended games, which no undo takes back
            tables[_acts_that_stand(before)] = _table(was)
        for line in undone:
            self._check_effect(was, event, line)
            if wanted := tables.get(_acts_that_stand(report)):
                expect(f"{event['tournament']} after undoing: {line['text']}", _table(event), wanted)
        is_about_rerun = any(line["act"] == "rerun" for line in undone or report["log"][-1:])
        if _games(was) != _games(event) and not is_about_rerun:
            tables.clear()

    def _check_effect(self, was, event, line):
        """Whatever has happened since, an undo that succeeds does what it says."""
        table, earlier, what = _table(event), _table(was), f"undoing in {event['tournament']}: {line['text']}"
        for key in ("standings", "invited", "organisers"):
            for player in {row["id"] for row in event[key]} - {row["id"] for row in was[key]}:
                assert not self.world.people[player].erased, f"a deleted account is back after {what}"
        if line["act"] == "roster":
            staying = [row["name"] for row in event["standings"] if row["name"] in line["detail"].split(", ")]
            assert not staying, f"{staying} is still entered after {what}"
        if line["act"] not in ("withdraw", "disqualify"):
            return
        assert table != earlier, f"nothing has changed after {what}"
        for row in event["standings"] if event["format"] == "knockout" else ():
            if row["id"] in earlier and row["status"] == "active" != earlier[row["id"]]["status"]:
                own = [match for match in event["matches"] if row["id"] in match["players"]]
                is_beaten = own and own[-1]["winner"] not in (None, row["id"]) and self._came_to(own[-1], row["id"])
                is_in = not event["round"] or (own and own[-1]["round"] == event["round"])
                went_out_before = own and own[-1]["round"] < line["round"]
                assert is_in or is_beaten or went_out_before, f"the player stays out of the bracket after {what}"

    def _came_to(self, match, player):
        return (match["race"], player) in self.world.memory.played
