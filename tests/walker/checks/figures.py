"""Results, histories, profiles and leaderboards agree with what was played, and with a recount."""

from tests.walker.changes import corrected_rounds
from tests.walker.checks.base import Check, expect, only
from tests.walker.checks.recount import Race, is_person, places_by, recount, streak

PROFILES_READ = 0.15  # one takes as long as ten steps, so mostly only its figures are
CHANGES_BOARDS = ("erase", "admin_erase", "admin_ban", "admin_unban", "admin_clear")


def is_withheld(world, race):
    """From a stranger: it is an attempt at a league's round that is open."""
    if not race["withheld"]:
        return False
    code, number = race["tournament"]
    event = world.memory.reports[code]["tournament"]
    return event["round"] == number and event["step"] not in ("break", "over")


def _was_shown_once(world, race):
    """It was public while its league was cancelled, so its player's figures need not hide it again."""
    log = world.memory.reports[race["tournament"][0]]["log"] if is_withheld(world, race) else ()
    return any(line["act"] == "cancel" and line["round"] == race["tournament"][1] for line in log)


class Figures(Check):
    def __init__(self, world):
        super().__init__(world)
        self._verdicts = {}

    async def after(self, changes):
        world = self.world
        for race in changes.races:
            self._check_runs(race)
            self._check_target(race)
            if not changes.done("admin_restore", "admin_move"):  # old races come again, and some have been cleared
                self._check_walkover(race)
        moves_boards = any(type in CHANGES_BOARDS for _, type, _, _ in changes.asked)
        if not (
            changes.races or changes.reports or changes.is_thorough or moves_boards or changes.done("admin_strike")
        ):
            return
        changed = {report["tournament"]["tournament"] for _, report in changes.reports}
        races = [await self._judged(race, stored, changed) for race, stored in world.facts.races.items()]
        careers = recount(races)
        verdicts = {
            race.id: (race.is_void, race.is_struck, race.corrected, race.ruled_absent, race.ratings, race.aside)
            for race in races
        }
        revised = [race for race in races if verdicts[race.id] != self._verdicts.get(race.id)]
        touched, self._verdicts = races if changes.is_thorough else revised, verdicts
        for race in revised:
            await self._check_result(race)
        people = world.players(dict.fromkeys(player for race in touched for player in race.runs))
        for person in people if changes.is_thorough else world.sample(people, 1):
            oldest = next(race for race in touched if person.id in race.runs)
            await self._check_history(person, careers[person.id], oldest)
            was_shown = any(_was_shown_once(world, race.stored) for race in races if person.id in race.runs)
            reader = person if world.chance(0.5) or was_shown else world.stranger
            if changes.is_thorough or world.chance(PROFILES_READ):
                await self._check_profile(reader, person, careers[person.id])
            else:
                self._check_stats(
                    reader, person, careers[person.id], await world.read(reader, "stats", player=person.id)
                )
            if changes.is_thorough or oldest.stored["day"]:
                await self._check_streak(person, careers[person.id])
        if changes.is_thorough or moves_boards or any(race.stored["result"]["ranked"] for race in touched):
            await self._check_boards(careers)
        for day in dict.fromkeys(race.stored["day"] for race in (races if moves_boards else touched)):
            await self._check_daily_board(day, races)

    def _check_runs(self, race):
        """The rest starts from the stored runs, so they must be those that the walker played."""
        result = race["result"]
        for run in filter(is_person, result["standings"]) if not race["assisted"] else ():
            if race["tournament"] and self._has_moved_entries(race["tournament"][0]):
                continue  # a run may have changed hands
            wanted = self.world.memory.played.get((result["race"], run["id"]), (0, 0))
            expect(f"cards home and moves of {run['id']} in {result['race']}", (run["home"], run["moves"]), wanted)

    def _check_target(self, race):
        """It is what its racers were shown and its ghost had, and exactly those who reached it have won."""
        result, facts = race["result"], self.world.facts
        target, whose = result["target"], f"the target of {result['race']}"
        expect(whose, target, self.world.memory.targets.get(result["race"], target))
        if race["mode"]:
            expect(f"{whose}, in {race['mode']}", target, 32 if race["mode"] == "dash" else 96)
        if ghosts_race := facts.races.get(race["ghost_race"]):
            expect(f"{whose}, beside its ghost's", target, ghosts_race["result"]["target"])
        winners = [run["id"] for run in result["standings"] if run["state"] == "won"]
        expect(f"who has reached {whose}", winners, [run["id"] for run in result["standings"] if run["home"] >= target])

    def _check_walkover(self, race):
        """Exactly the fourth and later of a day are held."""
        races, winner = list(self.world.facts.races.values()), race["walked_over_by"]
        same = [
            one for one in races if (one["walked_over_by"], one["finished"][:10]) == (winner, race["finished"][:10])
        ]
        held = [run["id"] for run in race["result"]["standings"][:1] if "walkover" in run["doubts"]]
        expect(f"walkovers held in {race['result']['race']}", held, [winner] if winner and race not in same[:3] else [])

    def _has_moved_entries(self, code):
        return any(line["act"] in ("invite", "claim") for line in self.world.memory.reports[code]["log"])

    async def _judged(self, race, stored, changed_tournaments):
        """Corrected places and absences are taken from the wire. `Standings` compares places with the table."""
        world, corrected, absent, is_void = self.world, None, None, self.world.facts.is_void(race)
        code, number = stored["tournament"] or (None, None)
        if code and not is_void and number in corrected_rounds(world, code) and not is_withheld(world, stored):
            if code in changed_tournaments or race not in self._verdicts:
                shown = (await world.read(world.visitor, "race", race=race))["result"]
                corrected, absent = {row["id"]: row["place"] for row in shown["standings"]}, set(shown["absent"])
            else:
                corrected, absent = self._verdicts[race][2:4]
        held = {
            run["id"]
            for run in stored["result"]["standings"]
            if run["doubts"] and (race, run["id"]) not in world.memory.cleared
        }
        return Race(stored, is_void, race in world.memory.struck, corrected, held, world.memory.barred, absent)

    async def _check_result(self, race):
        world = self.world
        if is_withheld(world, race.stored):
            refusal = await world.look(world.visitor, "race", race=race.id)
            return expect(f"the answer to a stranger about {race.id}", refusal.get("code"), "sealed")
        shown = await world.read(world.visitor, "race", race=race.id)
        places = {row["id"]: row["place"] for row in shown["result"]["standings"]}
        got, wanted = (places, shown["result"]["ranked"], shown["ratings"]), (race.places, race.is_ranked, race.ratings)
        expect(f"places, whether ranked, and ratings of {race.id}", got, wanted)
        expect(f"who was absent from {race.id}", set(shown["result"]["absent"]), race.absent)
        expect(
            f"the held runs of {race.id}", {row["id"] for row in shown["result"]["standings"] if row["held"]}, race.held
        )

    async def _check_history(self, person, career, oldest):
        races = career.races[career.races.index(oldest) :][::-1][:100]
        rows = (await self.world.read(person, "history", limit=len(races)))["races"]
        expect(f"the races in {person.label}'s history", [row["race"] for row in rows], [race.id for race in races])
        for row, race in zip(rows, races, strict=True):
            got = (row["outcome"], row["standing"]["place"], row["ranked"], row["rating"])
            wanted = (race.outcome(person.id), race.places[person.id], race.is_ranked, race.ratings.get(person.id))
            expect(f"outcome, place, whether ranked, and rating of {race.id} in {person.label}'s history", got, wanted)

    def _runs(self, person, career, *, withheld_too):
        counted = (race for race in career.races if race.counts_for(person.id))
        return [race.runs[person.id] for race in counted if withheld_too or not is_withheld(self.world, race.stored)]

    def _check_stats(self, reader, person, career, stats):
        runs = self._runs(person, career, withheld_too=reader is person)
        wanted = {
            "races": len(runs),
            "cards_home": sum(run["home"] for run in runs),
            "solved": sum(run["home"] == 96 for run in runs),
            "ranked": len(career.chart),
            "wins": career.wins,
            "rating": career.rating if career.chart else None,
            "best_time_ms": min(career.fastest.values(), default=None),
        }
        expect(f"the figures of {person.label} to {reader.label}", only(stats, *wanted), wanted)

    async def _check_profile(self, reader, person, career):
        world = self.world
        profile, whose = await world.read(reader, "profile", player=person.id), f"{person.label} to {reader.label}"
        self._check_stats(reader, person, career, profile["stats"])
        expect(f"the chart of {whose}", [point["rating"] for point in profile["ratings"]], career.chart)
        table = {key: sum(mode[key] for mode in profile["modes"]) for key in ("races", "cards_home", "solved", "wins")}
        public = self._runs(person, career, withheld_too=False)
        homes = [run["home"] for run in public]
        wanted = {"races": len(public), "cards_home": sum(homes), "solved": homes.count(96), "wins": career.wins}
        expect(f"the table of {whose}", table, wanted)
        bests = {}
        for race in career.races if reader is person else ():
            home = race.runs[person.id]["home"] if race.counts_for(person.id) else (race.stored["unaided"] or [0])[0]
            if race.stored["mode"] and race.stands and home:
                bests[race.stored["mode"]] = max(home, bests.get(race.stored["mode"], 0))
        expect(f"the bests of {whose}", {row["mode"]: row["best_home"] for row in profile["progress"]}, bests)
        rival = next(iter(world.players(career.against)), None)
        if rival and reader is world.stranger:
            score = (await world.read(person, "profile", player=rival.id))["score"]
            expect(
                f"{person.label} against {rival.label}", score, {key: career.against[rival.id][key] for key in score}
            )

    async def _check_streak(self, person, career):
        shown = await self.world.read(person, "daily_info")
        expect(f"{person.label}'s streak", shown["streak"], streak(career.races, self.world.server.now))

    async def _check_board(self, figures, shown, **fields):
        """`figures` sort the lowest first, and `shown` gives the value of one."""
        figures = {player: own for player, own in figures.items() if self.world.people[player].is_listed}
        rows = (await self.world.read(self.world.stranger, "leaderboard", limit=100, **fields))["rows"]
        wanted = {player: (rank, shown(figures[player])) for player, rank in places_by(figures).items()}
        expect(f"the leaderboard {fields}", {row["id"]: (row["rank"], row["value"]) for row in rows}, wanted)

    async def _check_boards(self, careers):
        rated = {player: own for player, own in careers.items() if own.chart}
        ratings = {player: (own.is_provisional, -own.rating) for player, own in rated.items()}
        await self._check_board(ratings, lambda own: -own[1], board="rating")
        wins = {player: -own.wins for player, own in careers.items() if own.wins}
        await self._check_board(wins, abs, board="wins")
        bests = {}
        for race in {race.id: race for own in rated.values() for race in own.races if race.stored["mode"]}.values():
            for run in (race.runs[player] for player in race.ratings if race.runs[player]["home"]):
                own, effort = bests.setdefault(race.stored["mode"], {}), (-run["home"], run["time_ms"])
                own[run["id"]] = min(effort, own.get(run["id"], effort))
        for mode, efforts in bests.items():
            await self._check_board(efforts, lambda own: -own[0], board="best", mode=mode)
        for rules in {rules for own in rated.values() for rules in own.fastest}:
            times = {player: own.fastest[rules] for player, own in rated.items() if rules in own.fastest}
            stored = (race.stored["result"]["rules"] for own in rated.values() for race in own.races if race.ratings)
            await self._check_board(
                times, abs, board="fastest", rules=next(r for r in stored if r["reshuffles"] == rules)
            )

    async def _check_daily_board(self, day, races):
        if day is None:
            return
        attempts = [race for race in races if race.stored["day"] == day]
        players = [player for race in attempts for player in race.runs]
        expect(f"attempts at the deal of {day}", sorted(players), sorted(set(players)))
        runs = [run for race in attempts if race.stands and not race.held for run in race.runs.values()]
        figures = {run["id"]: (-run["home"], run["time_ms"] or 0) for run in runs}
        await self._check_board(figures, lambda own: -own[0], board="daily", day=day)
