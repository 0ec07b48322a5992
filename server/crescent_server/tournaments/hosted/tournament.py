"""A tournament on a node: its log, its followers and its chores."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic_core import to_json

from crescent_server.commands import Command
from crescent_server.engine.encoding import Encoded, joined, with_encoded
from crescent_server.engine.scheduled_log import Chore, ScheduledLog
from crescent_server.hosting.facilities import Facilities
from crescent_server.messages import ROOM, TOURNAMENT, Address, Message
from crescent_server.pushes import occasions
from crescent_server.race.results import Judged, Result, Ruling
from crescent_server.randomness import new_code, new_id, new_seed
from crescent_server.runtime.pacing import Arguments, in_background
from crescent_server.times import NO_TIME
from crescent_server.tournaments.club import repeating
from crescent_server.tournaments.formats.base import Draw
from crescent_server.tournaments.hosted.followers import Followers, Update
from crescent_server.tournaments.hosted.listing import Listing
from crescent_server.tournaments.model import events, rulings
from crescent_server.tournaments.model.events import Finished
from crescent_server.tournaments.model.state import Tournament, no_such_tournament
from crescent_server.tournaments.play import compaction, outcomes, room_orders, round_commands, timers
from crescent_server.tournaments.play.apply import apply
from crescent_server.tournaments.rooms.messages import CheckIn, ClockCut, EntryNames, IsRoundOpen, RaceReport
from crescent_server.tournaments.rooms.orders import NewRuling
from crescent_server.tournaments.standings import standings
from crescent_server.tournaments.views import tournament_views
from crescent_server.tournaments.views.clocks import STOPPED, Clocks, TimeLeft
from crescent_server.tournaments.views.notices import STRANGER, Told, told_to_each
from crescent_server.tournaments.views.past_rounds import past_round
from crescent_server.webhooks import news
from crescent_server.webhooks.commands import note_posted, note_stopped
from crescent_server.webhooks.ledger import Item
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.patches import LISTS

ROOMS_AT_ONCE = 25
_CLOCKS = set(STOPPED)  # added as a frame is sent, since the rest of it is kept
_OWN_FIELDS = {"room", "you", *_CLOCKS}
_UNSEEN = (events.CheckedIn, events.Delivered, events.RulingsTold, events.Posted)
# A large field brings these faster than its frames can be made, so followers who are being told need not have the last.
_RESULTS = (events.ClockCut, events.Reported, events.MatchDecided, events.Concluded)
T = TypeVar("T")


class _Frames(NamedTuple):
    public: bytes
    told: dict[str, Told]
    listing: Listing
    with_scores: Listing


def _frames(tournament: Tournament) -> _Frames:
    rows = standings(tournament)
    view, scores = (
        tournament_views.tournament_view(tournament, NO_TIME, rows),
        tournament_views.league_scores(tournament),
    )
    public, listing = view.model_dump_json(exclude={*_OWN_FIELDS, *LISTS}), Listing(view)
    with_scores = Listing(view.model_copy(update={"scores": scores})) if scores else listing
    return _Frames(public.encode(), told_to_each(tournament, rows), listing, with_scores)


def _report_parts(tournament: Tournament, for_organiser: bool, language: str, capacity: int) -> tuple[bytes, bytes]:
    report = tournament_views.report_view(
        tournament, NO_TIME, for_organiser=for_organiser, language=language, capacity=capacity
    )
    public = report.tournament.model_dump_json(exclude=_CLOCKS)
    return report.model_dump_json(exclude={"tournament"}).encode(), public.encode()


def _past_round(tournament: Tournament, number: int | None) -> bytes:
    return past_round(tournament, number).model_dump_json().encode()


class HostedTournament(ScheduledLog[Tournament, events.Event]):
    codec, opening = events.EVENTS, events.Opened

    def __init__(self, code: str, facilities: Facilities) -> None:
        super().__init__(Address(TOURNAMENT, code), facilities.committer, facilities.ledger.calendar)
        self.facilities = facilities
        self.followers = Followers()
        self._derived: dict[Hashable, Any] = {}
        self._latest: tuple[_Frames, int] | None = None  # with the changes that they show; only results came since
        self._changed = asyncio.Event()
        self._concluding = asyncio.Lock()

    def missing(self) -> Refusal:
        return no_such_tournament()

    @property
    def watched(self) -> bool:
        return bool(self.followers.members)

    def apply(self, event: events.Event, at: int) -> None:
        self.state = apply(self.state, event, at)
        if not isinstance(event, _UNSEEN):
            self.followers.tournament_changed()
            self._derived = {}
            if not isinstance(event, _RESULTS):
                self._latest = None

    def changed(self, *, ours: bool) -> None:
        self._wake_waiters()
        self.review(responsible=ours)
        self._start("announce", self._announce)

    def refresh(self) -> None:
        self.followers.tournament_changed()
        self._start("announce", self._announce)

    async def _announce(self) -> None:
        await self.followers.announce(self.update_for)

    def forget(self) -> None:
        super().forget()
        self._derived, self._latest = {}, None
        self._wake_waiters()

    def _wake_waiters(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def receive(self, message: Message) -> bool | dict[str, str] | None:
        match message:
            case CheckIn(room=room):
                await self.run(round_commands.check_in(room))
            case ClockCut(room=room, ms=ms):
                await self.run(round_commands.cut_clock(room, ms))
            case RaceReport(result=result):
                await self._note_holds(result)
                await self.run(round_commands.report(result.room, result.standings))
                if rulings.is_void(self.current, result.race):  # it was counted only after it was made void
                    await self.facilities.ledger.revising.rule(result.race, Ruling(void=True))
            case Judged(result=result):
                await self._note_holds(result)
            case IsRoundOpen(round=number):
                if await self.load_if_sound() is None:
                    return self._is_damaged  # then nobody can tell, and its deals stay secret
                await self.conclude()
                return self.current.is_sealed(number)
            case repeating.Founding(tournament=edition):
                await self.found(edition, edition.organisers[0].id)
            case EntryNames(players=players):
                return await self._entry_names(players)
        return None

    async def _entry_names(self, players: Collection[str]) -> dict[str, str]:
        """A club night's chat belongs to the edition that made it, and hears those who were entered since."""
        if (tournament := await self.load_if_sound()) is None:
            return {}
        names = tournament.entry_names(players)
        if tournament.options.drop_in and tournament.next_edition and (others := set(players) - names.keys()):
            latest = await self.facilities.ledger.latest_edition(tournament.lasting_code)
            if latest and latest != self.code:
                names |= await self.facilities.send(EntryNames(Address(TOURNAMENT, latest), others))
        return names

    async def found(self, tournament: Tournament, by: str) -> bool:
        """False if a tournament has this code already."""
        ledger, now, tournament.code = self.facilities.ledger, self.committer.now(), self.code
        await ledger.note_tournament(self.code, by, now)
        await ledger.note_entry(self.code, [person.id for person in tournament.people()], now)
        is_made = await self.create(events.Opened(tournament=tournament))
        if is_made and tournament.first_edition:
            await ledger.note_latest_edition(tournament.lasting_code, self.code)
        return is_made

    async def _note_holds(self, result: Result) -> None:
        if any(run.doubts for run in result.standings):
            await self.run_if_exists(round_commands.note_holds(result))

    async def derive(self, make: Callable[[Tournament, *Arguments], T], *arguments: *Arguments) -> T:
        """Made once for each state, and for a large tournament in the background."""
        key = make, *arguments
        while key not in self._derived and len(self.current.entrants) > tournament_views.SMALL_FIELD:
            with self.held():
                async with self.unchanging:
                    if key not in (kept := self._derived):
                        kept[key] = await in_background(make, self.current, *arguments)
        return self._derive_at_once(make, *arguments)

    def _derive_at_once(self, make: Callable[[Tournament, *Arguments], T], *arguments: *Arguments) -> T:
        if (key := (make, *arguments)) not in self._derived:
            self._derived[key] = make(self.current, *arguments)
        derived: T = self._derived[key]
        return derived

    async def conclude(self) -> None:
        """Whoever needs the conclusions draws them, and so never waits for a node that has died."""
        while not self.current.is_concluded:
            async with self._concluding:
                if not self.current.is_concluded:
                    conclusions = await self.derive(outcomes.next_conclusions)
                    concluding = outcomes.conclude(self.current.facts, conclusions)
                    if self.current.is_league and Finished() in conclusions:
                        end = occasions.of_end(self.current, self.committer.moment().calendar)
                        await self.facilities.ledger.occasions.add(end)
                    await self.run(concluding)

    async def view(self, make: Callable[[Tournament, *Arguments], T], *arguments: *Arguments) -> T:
        """Like `derive`, for what people are shown: no results without their conclusions, and no stale deadline."""
        await self.conclude()
        if timers.has_lost_time(self.current, self.committer.moment()) and not self.committer.is_visitor:
            await self.run(self.advance())
        while True:
            await self.conclude()
            view = await self.derive(make, *arguments)
            if self.current.is_concluded:
                return view

    async def _wait_until(self, condition: Callable[[Tournament], bool]) -> None:
        with self.held():
            while not condition(self.current):
                await self._changed.wait()

    async def wait_until_prepared(self) -> None:
        await self._wait_until(lambda tournament: tournament.step != "preparing")

    async def wait_until_closed(self) -> None:
        """Rooms that were told to close have reported."""

        def is_closing(tournament: Tournament) -> bool:
            playing = tournament.open_round
            return bool(playing and playing.leg and playing.leg.closed and playing.has_open_heat)

        await self._wait_until(lambda tournament: not is_closing(tournament))

    async def wait_until_seated(self) -> None:
        """Its rooms exist, with the right players in their seats."""
        await self._wait_until(lambda tournament: tournament.rooms_exist)

    async def update_for(self, player: str, language: str, at_least: int | None = None) -> Update:
        """Of the state as it is when it returns, or with `at_least`, of one that has that many changes."""
        if at_least is None or self._latest is None or self._latest[1] < at_least:
            self._latest = await self._present_frames(), self.followers.changes
        (public, everyone, listing, with_scores), changes = self._latest
        told = everyone.get(player, everyone[STRANGER])
        own = to_json({"room": told.room, "you": told.part(language), **self._clocks()})
        return Update(joined(public, own), with_scores if told.sees_scores else listing, changes)

    async def _present_frames(self) -> _Frames:
        while True:
            await self.wait_until_seated()  # nobody is told of a room too early
            frames = await self.view(_frames)
            if self.current.rooms_exist:
                return frames

    async def report(self, *, for_organiser: bool, language: str, capacity: int) -> Encoded[replies.Report]:
        report, public = await self.view(_report_parts, for_organiser, language, capacity)
        event = joined(public, to_json(self._clocks()))
        return Encoded(replies.Report, with_encoded(report, "tournament", event))

    async def past_round(self, number: int | None) -> Encoded[replies.PastRound]:
        return Encoded(replies.PastRound, await self.view(_past_round, number))

    def _clocks(self) -> TimeLeft:
        return self._derive_at_once(Clocks).at(self.committer.moment())

    def calendar_deadline(self, state: Tournament) -> int | None:
        return timers.calendar_timer(state)

    def deadline(self, state: Tournament) -> int | None:
        if timers.has_lost_time(state, now := self.committer.moment()):
            return now.service
        timer = timers.next_timer(state)
        return timer.at if timer else None

    def advance(self) -> Command[Tournament]:
        return timers.advance()

    def chores(self, state: Tournament) -> Iterator[Chore]:
        if not state.is_concluded:
            yield Chore("conclude", self.conclude)
        if state.delivered < state.revision:
            yield Chore("deliver", self._deliver)
        elif state.step == "preparing":
            yield Chore("prepare", self._prepare, droppable=True)
        if state.rulings_due:
            yield Chore("rule", self._tell_rulings)
        if repeating.is_due_to_repeat(state) or state.owes_edition:
            yield Chore("repeat", self._repeat)
        if state.reminded_of != state.members_told_of:
            yield Chore("remind", self._remind)
        if news.due(state):
            yield Chore("post", self._post)
        if compaction.is_due(state, self.size, self.opening_size):
            yield Chore("compact", partial(self.run, compaction.compact()))

    async def _repeat(self) -> None:
        """The code is named first, so that a second try makes the same edition."""
        ledger = self.facilities.ledger
        if not self.current.owes_edition:
            accounts = await ledger.players.accounts([person.id for person in self.current.organisers])
            while await ledger.tournaments.has(code := new_code()):
                continue
            await self.run(repeating.name_next(code, any(one and not one.banned for one in accounts)))
        if self.current.owes_edition and (named := self.current.next_edition):
            edition = repeating.next_edition(self.current, self.committer.moment())
            await self.facilities.send(repeating.Founding(Address(TOURNAMENT, named), edition))
            await self.run(repeating.note_made())

    async def _remind(self) -> None:
        starts_at = self.current.reminded_of or ""
        await self.facilities.ledger.occasions.add(occasions.of_start(self.current, self.committer.moment().calendar))
        await self.run(timers.note_members_told(starts_at))

    async def _post(self) -> None:
        if self.current.step == "registration":
            await self.run(self.advance())  # or a start that has just come near would be told twice
        state, now = self.current, self.committer.moment().calendar
        if (webhook := state.webhook) and (due := news.due(state)):
            item = Item(edition=self.code, news=due)
            is_added = await self.facilities.ledger.webhooks.add(webhook, state.lasting_code, item, now)
            self.facilities.post_is_due.set()
            await self.run(note_posted(due.key) if is_added else note_stopped(webhook.id))

    async def _prepare(self) -> None:
        settings, dealer, organiser = self.current.settings, self.facilities.dealer, self.current.organisers[0].id
        await self.conclude()
        if self.current.step != "preparing":
            return
        draw = await self.derive(round_commands.wanted_draw)
        pairings = draw.pairings if draw else []
        if draw and draw.to_match:
            pairings = await dealer.pair(organiser, draw.to_match, draw.rounds_left)
        wanted = round_commands.deals_needed(self.current, draw, pairings)
        seeds: list[str] = []
        while len(seeds) < wanted and (seed := await self._seed(organiser)):
            seeds.append(seed)
        deal = (
            round_commands.LegDeal(seeds[0], settings.winnable, new_id(), seeds[1:]) if len(seeds) == wanted else None
        )
        await self.conclude()
        await self.run(round_commands.open_leg(draw, pairings, deal, self._draw_again))

    def _draw_again(self, tournament: Tournament) -> Draw | None:
        """It would hold up every move for a large field, and is nearly always derived already."""
        known: Draw | None = self._derived.get((round_commands.wanted_draw,))
        return known or round_commands.wanted_draw(tournament)

    async def _seed(self, organiser: str) -> str | None:
        settings = self.current.settings
        if not settings.winnable:
            return new_seed()
        return await self.facilities.dealer.winnable(organiser, settings.rules, settings.target)

    async def _deliver(self) -> None:
        async with self.unchanging:
            revision, rooms_exist = self.current.revision, self.current.rooms_exist
            orders = await in_background(room_orders.undelivered_orders, self.current)
            now = self.committer.moment().calendar
            call, reminder = occasions.of_leg(self.current, now), occasions.of_deadline(self.current, now)
        for start in range(0, len(orders), ROOMS_AT_ONCE):
            some = orders[start : start + ROOMS_AT_ONCE]
            if not rooms_exist:
                seats = [(player, one.to.code) for one in some if one.opening for player in one.opening.seats]
                await self.facilities.ledger.note_seats(seats, self.committer.now())
            await asyncio.gather(*map(self.facilities.send, some))
        if not rooms_exist:
            await self.facilities.ledger.occasions.add(call)
        if reminder:
            await self.facilities.ledger.occasions.add(reminder)
        await self.run(room_orders.note_delivered(revision))

    async def _tell_rulings(self) -> None:
        """Until they have stopped changing, or this node could leave an older ruling than another has told."""
        due, told = list(self.current.rulings_due), None
        while due and (wanted := rulings.rulings_for(self.current, due)) != told:
            for (room, race), ruling in wanted.items():
                await self.facilities.ledger.revising.rule(race, ruling)
                await self.facilities.send(NewRuling(Address(ROOM, room), ruling))
            told = wanted
            await self.load()
        await self.run(rulings.note_told(max((one.line for one in due), default=0)))
