"""What there is to tell of an occasion just now."""

from collections.abc import Callable

from crescent_server.hosting.facilities import Facilities
from crescent_server.pushes import occasions
from crescent_server.pushes.occasions import News, Occasion
from crescent_server.race.results import has_account
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Tournament
from crescent_shared.protocol.given_names import shown_name

SOON_MS, LATER_MS = 500, 60_000
LOOK_AGAIN_MS = 3_600_000  # at a league's reminder, which a new window may bring nearer
GUESTS_TRIED = 8

Outcome = News | int | None  # what to tell, or when to look again, or that there is nothing to tell


class OccasionReader:
    def __init__(
        self, facilities: Facilities, room: Callable[[str], HostedRoom], tournament: Callable[[str], HostedTournament]
    ) -> None:
        self._ledger, self._committer = facilities.ledger, facilities.committer
        self._room, self._tournament = room, tournament

    def _now(self) -> int:
        return self._committer.moment().calendar

    async def read(self, occasion: Occasion) -> Outcome:
        match occasion.kind:
            case "race":
                room = await self._room(occasion.code).load_if_sound()
                return occasions.of_race(occasion, room) if room else None
            case "lobby" | "challenge" | "answer":
                return await self._between_players(occasion)
            case "result":
                return await self._of_result(occasion)
            case "start" | "end" | "round" | "league" | "deadline":
                return await self._of_tournament(occasion)

    async def _of_tournament(self, occasion: Occasion) -> Outcome:
        if await (hosted := self._tournament(occasion.code)).load_if_sound() is None:
            return None
        outcome: Outcome
        if occasion.kind == "end":
            await hosted.conclude()  # it is noted just before the end is
            outcome = occasions.of_standings(occasion, hosted.current)
        elif occasion.kind == "start":
            outcome = occasions.for_members(occasion, hosted.current)
        else:
            outcome = self._of_round(occasion, hosted.current)
        organisers = [organiser.id for organiser in hosted.current.organisers]
        return outcome._replace(organisers=organisers) if isinstance(outcome, News) else outcome

    async def _between_players(self, occasion: Occasion) -> Outcome:
        callers = await self._guests(occasion) if occasion.kind == "lobby" else [occasion.by]
        to, *others = await self._ledger.players.accounts([occasion.to, *callers])
        for by in filter(None, others):
            if to and not (by.banned or by.id in to.blocked or to.id in by.blocked):
                return occasions.between_players(occasion, shown_name(by.id, by.public_name))
        return None

    async def _guests(self, occasion: Occasion) -> list[str]:
        """Who are waiting there now, with whoever called first."""
        room = await self._room(occasion.code).load_if_sound()
        seated = room.record.seats if room and room.phase == "lobby" and room.record.host == occasion.to else ()
        guests = [player for player in seated if player != occasion.to and has_account(player)]
        return sorted(guests, key=occasion.by.__ne__)[:GUESTS_TRIED]

    async def _of_result(self, occasion: Occasion) -> Outcome:
        if not (found := await self._ledger.archive.races([occasion.code])) or found[0].void:
            return None
        past, room = found[0], await self._room(found[0].result.room).load_if_sound()
        if room and room.record.origin.takes_latecomers():
            return None  # the next round calls them within a minute
        if room and room.unsettled_race and room.unsettled_race.id == occasion.code:
            return self._now() + SOON_MS  # a race is counted just before its room tells of it
        return occasions.of_result(occasion, past.result, past.tournament and past.tournament[0], room)

    def _of_round(self, occasion: Occasion, tournament: Tournament) -> Outcome:
        if not occasions.is_of_open_leg(occasion, tournament):
            return None
        if occasion.kind == "deadline" and tournament.deadline:
            at, now = occasions.reminder_at(tournament, tournament.deadline), self._now()
            if now < at:
                return min(at, now + LOOK_AGAIN_MS)
            if tournament.paused_at is not None:
                return now + LATER_MS
        return occasions.of_round(occasion, tournament)
