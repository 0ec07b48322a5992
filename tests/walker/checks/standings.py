"""A tournament's table follows from its races and the corrections that stand, and a season's from its editions'."""

from tests.walker.changes import corrected_rounds
from tests.walker.checks.base import Check, expect
from tests.walker.checks.recount import places_as_played, places_by


def points_by(places, for_coming):
    """1 for each player who is placed below or is absent, and ½ for each who is tied. The absent have no place."""
    came = [place for place in places.values() if place]
    return {
        player: (own and for_coming + len(places) - sum(one <= own for one in came) + (came.count(own) - 1) / 2) or 0
        for player, own in places.items()
    }


def _counted(row):
    return sum(points or 0 for number, points in enumerate(row["rounds"], 1) if number not in row["dropped"])


class Standings(Check):
    async def after(self, changes):
        latest = {}
        for before, report in changes.reports:
            event = report["tournament"]
            was = before and before["tournament"]
            if (
                not changes.is_thorough
                and was
                and all(was[key] == event[key] for key in ("standings", "matches", "phase"))
            ):
                continue
            self._check_sums(event)
            await self._check_past_rounds(event)
            for match in event["matches"]:
                await self._check_match(event, match)
            if event["editions"] or "finished" in (event["phase"], was and was["phase"]):
                latest[self._latest_edition(event)] = True
        for _, fields, reply in changes.done("tournament_correct"):
            self._check_correction(reply, fields)
        for code in latest:
            await self._check_season(code)

    def _check_sums(self, event):
        rows, code = event["standings"], event["tournament"]
        expect(f"the entries of {code}", len({row["id"] for row in rows}), len(rows))
        expect(f"the points in {code}", [row["points"] for row in rows], list(map(_counted, rows)))
        expect(f"the order of {code}", [row["place"] for row in rows], sorted(row["place"] for row in rows))
        if event["format"] != "knockout" and not event["options"]["finalists"]:
            points = [row["points"] for row in rows]
            expect(f"the order of points in {code}", points, sorted(points, reverse=True))
        firsts = [row["id"] for row in rows if row["place"] == 1 and row["status"] != "disqualified"]
        assert set(event["champions"]) <= set(firsts), f"a champion of {code} is not first"

    async def _check_past_rounds(self, event):
        """A disqualification takes the points from the table, and leaves the rounds' results."""
        code, rows = event["tournament"], [row for row in event["standings"] if row["status"] != "disqualified"]
        for number in range(1, min(event["rounds_over"], len(rows[0]["rounds"]) if rows else 0) + 1):
            past = await self.world.read(self.world.visitor, "tournament_round", tournament=code, round=number)
            shown = {one["id"]: one["points"] for match in past["matches"] for one in match["players"]}
            column = [row["rounds"][number - 1] or 0 for row in rows]
            expect(f"the results of round {number} of {code}", [shown.get(row["id"], 0) for row in rows], column)

    def _runs(self, event, match):
        """Of a match that is one race, or one attempt each. None if it is any other, or an entry has changed hands."""
        facts, code = self.world.facts, event["tournament"]
        own = [race for race in facts.races.values() if race["tournament"] == [code, match["round"]]]
        runs = [
            run
            for race in own
            if not facts.is_void(race["result"]["race"])
            for run in race["result"]["standings"]
            if run["id"] in match["players"]
        ]
        has_moved = self._has_logged(code, "claim") or (event["options"]["window"] and self._has_logged(code, "invite"))
        legs = [one for one in event["matches"] if one["round"] == match["round"] and not one["void"]]
        is_whole = sorted(run["id"] for run in runs) == sorted(match["players"])
        is_one_leg = [one["players"] for one in legs].count(match["players"]) == 1
        return runs if is_whole and is_one_leg and not has_moved else None

    def _has_logged(self, code, act):
        """After a claim, one who raced may hold another's entry."""
        return any(line["act"] == act for line in self.world.memory.reports[code]["log"])

    def _points(self, event, match):
        """None until it is decided, and in a series' final, which gives none."""
        rounds = {row["id"]: row["rounds"][match["round"] - 1 :] for row in event["standings"]}
        points = {player: next(iter(rounds[player]), None) for player in match["players"]}
        return None if None in points.values() else points

    async def _check_match(self, event, match):
        code, world = event["tournament"], self.world
        if match["void"] or not (match["finished"] and match["race"]) or code in world.memory.have_lost_entrants:
            return
        if not ((points := self._points(event, match)) and (runs := self._runs(event, match))):
            return
        where = f"round {match['round']} of {code}"
        if match["round"] not in corrected_rounds(world, code):
            places = dict.fromkeys(match["players"]) | places_as_played([run for run in runs if run["moves"]])
            beaten = {player: place for player, place in places.items() if place or not event["options"]["drop_in"]}
            wanted = dict.fromkeys(places, 0) | points_by(beaten, event["format"] == "series")
            expect(f"the points of {where}, as played", points, wanted)
        elif not event["options"]["window"]:
            shown = (await world.read(world.visitor, "race", race=match["race"]))["result"]["standings"]
            places = {row["id"]: row["place"] for row in shown}
            for one, other in ((one, other) for one in places for other in places if points[one] > points[other] > 0):
                assert places[one] < places[other], f"the result {places} contradicts the points {points} of {where}"

    def _check_correction(self, event, asked):
        own = [one for one in event["matches"] if one["round"] == asked["round"] and asked["player"] in one["players"]]
        row = next(row for row in event["standings"] if row["id"] == asked["player"])
        if asked["tied"] or row["status"] == "disqualified" or asked["round"] > len(row["rounds"]):
            return
        if event["options"]["drop_in"]:
            return  # the reply does not say who was absent
        if len(own[-1]["players"]) > 2 and asked["place"] not in (None, 1):
            return  # others may share the place before it
        wanted = asked["place"] and (event["format"] == "series") + len(own[-1]["players"]) - asked["place"]
        expect(f"the points after the correction {asked}", row["rounds"][asked["round"] - 1], wanted or 0)

    def _latest_edition(self, event):
        while event["next_edition"]:
            event = self.world.memory.reports[event["next_edition"]]["tournament"]
        return event["tournament"]

    async def _check_season(self, code):
        season = await self.world.read(self.world.visitor, "tournament_season", tournament=code)
        rows = season["standings"]
        for row in rows:
            best = sorted((points or 0 for points in row["rounds"]), reverse=True)[: season["best"]]
            expect(f"the points of {row['name']} in the season of {code}", row["points"], sum(best))
        places = places_by({row["id"]: -row["points"] for row in rows})
        expect(f"the places in the season of {code}", {row["id"]: row["place"] for row in rows}, places)
        for index, edition in enumerate(season["editions"]):
            wanted = self._season_points(self.world.memory.reports[edition]["tournament"])
            if wanted is not None:
                got = sorted(filter(None, (row["rounds"][index] for row in rows)))
                expect(f"the season's points for {edition}", got, sorted(filter(None, wanted.values())))

    def _season_points(self, event):
        """None where a forfeit, a correction or a moved entry leaves the walker unsure who came."""
        world, code = self.world, event["tournament"]
        if event["phase"] != "finished" or event["cancelled"]:
            return {}
        races = [race for race, is_void in world.facts.heats[code].items() if not is_void]
        runs = [run for race in races for run in world.facts.races[race]["result"]["standings"]]
        rows = {row["id"]: row["place"] for row in event["standings"]}
        is_unsure = code in world.memory.have_lost_entrants or corrected_rounds(world, code)
        if is_unsure or self._has_logged(code, "claim") or any(run["id"] not in rows for run in runs):
            return None
        came = {run["id"]: rows[run["id"]] for run in runs if run["moves"]}
        return points_by(dict.fromkeys(rows) | came, 1)
