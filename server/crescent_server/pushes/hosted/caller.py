"""Turns each occasion that is due into posts, for those whom it still concerns."""

from collections.abc import Callable
from contextlib import suppress

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.outbound.posts import Post, Route
from crescent_server.players.ledger.players import NAMES_A_READ
from crescent_server.pushes import occasions
from crescent_server.pushes.hosted.lookers import Lookers
from crescent_server.pushes.hosted.sender import route_to
from crescent_server.pushes.ledger.occasions import DUE_AT_ONCE, Due
from crescent_server.pushes.occasions import News, Occasion
from crescent_server.pushes.web_push import Push
from crescent_server.randomness import digest, room_of
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.runtime.pacing import Pace, until_woken
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol.given_names import shown_name

SOON_MS, LATER_MS = 500, 60_000
LOOK_AGAIN_MS = 3_600_000  # at a league's deadline, which its organiser may bring nearer
TAG_LENGTH = 32  # the most that a `Topic` may have

Outcome = News | int | None  # what to tell, or when to look again, or that there is nothing to tell


class Caller:
    def __init__(
        self,
        facilities: Facilities,
        lookers: Lookers,
        room: Callable[[str], HostedRoom],
        tournament: Callable[[str], HostedTournament],
    ) -> None:
        self._ledger, self._committer, self._lookers = facilities.ledger, facilities.committer, lookers
        self._room, self._tournament, self._post_is_due = room, tournament, facilities.post_is_due
        self._is_due = facilities.ledger.occasions.was_added_here

    async def run(self) -> None:
        while True:
            await until_woken(self._is_due, TICK_SECONDS)
            with contained("look for occasions"):
                for due in (found := await self._ledger.occasions.due(self._now())):
                    await self._attend(due)
                if len(found) == DUE_AT_ONCE:
                    self._is_due.set()

    def _now(self) -> int:
        return self._committer.moment().calendar

    async def _attend(self, due: Due) -> None:
        """One that fails is put off, so that it holds up no other."""
        outcome: Outcome = self._now() + LATER_MS
        with contained("read an occasion"), suppress(Refusal):
            outcome = await self._outcome(due.occasion) if due.occasion else None
        if isinstance(outcome, int):
            return await self._ledger.occasions.put_off(due, outcome)
        posts = await self._posts(outcome, digest(due.name)[:TAG_LENGTH]) if outcome else []
        await self._ledger.occasions.turn_into(due, posts, self._now())
        if posts:
            self._post_is_due.set()

    async def _outcome(self, occasion: Occasion) -> Outcome:
        match occasion.kind:
            case "race":
                return occasions.of_race(occasion)
            case "lobby" | "challenge" | "answer":
                return await self._between_players(occasion)
            case "result":
                return await self._of_result(occasion)
            case "start":
                tournament = await self._tournament(occasion.code).load_if_sound()
                return occasions.for_members(occasion, tournament) if tournament else None
            case "round" | "league" | "deadline":
                return await self._of_round(occasion)

    async def _between_players(self, occasion: Occasion) -> Outcome:
        to, by = await self._ledger.players.accounts([occasion.to, occasion.by])
        if to is None or by is None or by.banned or by.id in to.blocked or to.id in by.blocked:
            return None
        return occasions.between_players(occasion, shown_name(by.id, by.public_name))

    async def _of_result(self, occasion: Occasion) -> Outcome:
        room = await self._room(room_of(occasion.code)).load_if_sound()
        if room and room.record.origin.takes_latecomers():
            return None  # the next round calls them within a minute
        if room and room.unsettled_race and room.unsettled_race.id == occasion.code:
            return self._now() + SOON_MS  # a race is counted just before its room tells of it
        for past in await self._ledger.archive.races([occasion.code]):
            return occasions.of_result(occasion, past.result, past.tournament and past.tournament[0], room)
        return None

    async def _of_round(self, occasion: Occasion) -> Outcome:
        tournament = await self._tournament(occasion.code).load_if_sound()
        if tournament is None or not occasions.is_of_open_leg(occasion, tournament):
            return None
        if occasion.kind == "deadline" and tournament.deadline:
            at, now = occasions.reminder_at(tournament, tournament.deadline), self._now()
            if now < at:
                return min(at, now + LOOK_AGAIN_MS)
            if tournament.paused_at is not None:
                return now + LATER_MS
        return occasions.of_round(occasion, tournament)

    async def _posts(self, news: News, post_id: str) -> list[tuple[Route, Post]]:
        posts, pace = [], Pace()
        for start in range(0, len(news.players), NAMES_A_READ):
            for account in filter(
                None, await self._ledger.players.accounts(news.players[start : start + NAMES_A_READ])
            ):
                devices = account.devices_for(news.kind)
                if devices and not await self._lookers.has(account.id):
                    posts += [
                        (route_to(account.id, device), _post(news, post_id, device.language)) for device in devices
                    ]
                await pace.give_way()
        return posts


def _post(news: News, post_id: str, language: str) -> Post:
    push = Push(
        kind=news.kind,
        title=Text("Crescent Race").render(language),
        text=news.text.render(language),
        path=news.path,
        tag=digest(news.path)[:TAG_LENGTH],  # so that later news of one thing replaces the earlier
        language=language,
        deadline=news.deadline,
        until=news.deadline and Text("open until {when}", when="{when}").render(language),
    )
    return Post(id=post_id, content=push.model_dump_json(), expires_at=news.expires_at)
