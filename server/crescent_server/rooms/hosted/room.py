"""A room on a node: its log, its audience and its chores."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from weakref import ref

from crescent_server.commands import Command, Decision
from crescent_server.engine.cache import Submission
from crescent_server.engine.scheduled_log import Chore, ScheduledLog
from crescent_server.hosting.facilities import Facilities
from crescent_server.messages import ROOM, Address, Message
from crescent_server.modes.challenge.hosted import attempt_as_it_stands
from crescent_server.modes.practice.effort import unaided_effort
from crescent_server.race import events, phases, rematch, seating, timers
from crescent_server.race.apply import apply
from crescent_server.race.doubts import Look, look_in
from crescent_server.race.ranking import result_of
from crescent_server.race.record import RoomRecord
from crescent_server.race.results import RATING_RULE, Judged, Result
from crescent_server.race.state import Race, Room, no_such_room
from crescent_server.randomness import new_id
from crescent_server.results.hosted import AskForLook, with_doubts
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.rooms.hosted.audience import Audience
from crescent_server.rooms.hosted.names import RoomNames
from crescent_server.rooms.hosted.showings import Showing
from crescent_server.rooms.hosted.viewer import Viewer
from crescent_server.runtime import metrics
from crescent_server.times import Moment
from crescent_server.tournaments.rooms.orders import NewRuling, Orders, hear_ruling, obey
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import BotLevel

_NOT_IN_A_ROOM_FRAME = (events.Said, events.Unsaid, events.Planned, events.Advised, events.Looked, events.Closed)


def _state_of(room: "ref[HostedRoom]") -> Room | None:
    hosted = room()
    return hosted.state if hosted else None


def _note_shown(room: "ref[HostedRoom]", showings: set[Showing]) -> None:
    if hosted := room():
        hosted.note_shown(showings)


def past_race(record: RoomRecord, race: Race, now: Moment) -> PastRace:
    return PastRace(
        result=result_of(record, race),
        finished=now.for_people,
        mode=record.origin.mode(race.settings),
        time_limit=race.settings.time_limit,
        rating_rule=RATING_RULE,
        void=race.void,
        unaided=unaided_effort(record.origin, race),
        **dict(record.origin.provenance()),
    )


class HostedRoom(ScheduledLog[Room, events.Event]):
    codec, opening = events.EVENTS, events.Opened

    def __init__(self, code: str, facilities: Facilities) -> None:
        super().__init__(Address(ROOM, code), facilities.committer, facilities.ledger.calendar)
        self.facilities = facilities
        # Held weakly, or every evicted room would wait for a full garbage collection, which stalls the server.
        state, note_shown = partial(_state_of, ref(self)), partial(_note_shown, ref(self))
        self.audience = Audience(
            code, state, self.committer.moment, facilities.progress_seconds, facilities.dealer.has_solver, note_shown
        )
        self.being_opened = asyncio.Lock()
        self._names = RoomNames(facilities)
        self._only_moves, self._has_restarted = True, False  # since the last `changed`

    def missing(self) -> Refusal:
        return no_such_room()

    @property
    def watched(self) -> bool:
        return bool(self.audience.viewers)

    @property
    def racers_here(self) -> int:
        room = self.state
        return (
            sum(viewer.seated and room.is_waiting_on(viewer.player) for viewer in self.audience.viewers) if room else 0
        )

    def is_ready_for(self, coming: Sequence[events.Event]) -> bool:
        return not self._names.strangers_in(coming)

    async def get_ready_for(self, coming: Sequence[events.Event]) -> None:
        await self._names.learn(coming)

    async def follow_accounts(self, has_changed: Callable[[str], bool]) -> None:
        if await self._names.read_again(has_changed):
            self.refresh()

    def evict(self) -> None:
        super().evict()
        self._names = RoomNames(self.facilities)  # nobody keeps the old ones current

    def apply(self, event: events.Event, at: int) -> None:
        self.state = room = apply(self.state, event, at)
        if type(event) is events.Moved:
            self.audience.moved(event.player)
            run = room.race.runs[event.player] if room.race else None
            if run and run.state == "playing":
                return
        self._only_moves = False
        if type(event) is events.Opened:
            self._names.note_opening(event)  # one that opens empty has had no names to learn
            room.names, self._has_restarted = self._names.known, True
        if not isinstance(event, _NOT_IN_A_ROOM_FRAME):
            self.audience.room_changed()

    def changed(self, *, ours: bool) -> None:
        if self._only_moves and self.state is not None:
            return
        if self._has_restarted and (room := self.state):
            self._names.keep_only([*room.record.people(), *(room.race.runs if room.race else ())])
        self._only_moves, self._has_restarted = True, False
        self.audience.announce_soon()
        self.review(responsible=ours)
        if self.state and not ours:
            self._reclaim_seats(self.state)

    async def receive(self, message: Message) -> Look | None:
        match message:
            case NewRuling(ruling=ruling):
                await self.run_if_exists(hear_ruling(ruling))
            case Judged(result=result, struck=struck):
                await self.run_if_exists(phases.judge(result, struck))
            case AskForLook():
                room = await self.load_if_sound()
                return look_in(room.race) if room and room.race else None
            case Orders(opening=opening):
                if opening and self.state is None:
                    await self.create(events.Opened(record=opening))
                await self.run_if_exists(obey(message))
        return None

    async def offer(self) -> None:
        """Put it in the list of open rooms, if it belongs there. Call it after a seat is taken, not before."""
        if self.state and self.state.record.is_on_offer:
            await self.facilities.ledger.listed_rooms.add(self.code, -self.committer.now())

    async def review_attempt(self) -> None:
        """So that the room of a challenge says what its run counts for."""
        old = self.current.record.origin
        if new := await attempt_as_it_stands(self.facilities, self.current):
            await self.run(phases.change_origin(old, new))

    def note_shown(self, showings: set[Showing]) -> None:
        self._start(f"note shown {new_id()}", partial(self.facilities.ledger.known_deals.note_all, showings))

    def _reclaim_seats(self, room: Room) -> None:
        """Other nodes marked this node's players as gone while it was frozen or cut off."""
        for viewer in self.audience.viewers:
            seat = room.seat_held_by(viewer.sender)
            if seat and not seat.present:
                self.submit(Submission(self._reclaiming(viewer), lambda _: self._start("offer", self.offer)))

    def _reclaiming(self, viewer: Viewer) -> Command[Room]:
        reclaim = seating.reclaim(viewer.sender)

        def unless_gone(room: Room, now: Moment) -> Decision:
            return reclaim.decide(room, now) if viewer in self.audience.viewers else Decision()

        return replace(reclaim, function=unless_gone, arguments=())

    def refresh(self) -> None:
        self.audience.room_changed()
        self.audience.announce_soon()

    def deadline(self, state: Room) -> int | None:
        timer = timers.next_timer(state, self.facilities.world)
        return timer.at if timer else None

    def calendar_deadline(self, state: Room) -> int | None:
        return state.calendar_deadline

    def next_due(self, state: Room) -> int:
        deadline = self.deadline(state)
        if deadline is not None and not state.record.is_attended:
            return deadline
        # Its players' nodes may all die, and then nobody would notice that it is abandoned.
        recheck = self.committer.now() + self.facilities.world.expiry_ms
        return recheck if deadline is None else min(deadline, recheck)

    def advance(self) -> Command[Room]:
        return timers.advance(self.facilities.world)

    def chores(self, state: Room) -> Iterator[Chore]:
        record = state.record
        if (race := state.unsettled_race) and race.closed:
            yield Chore("settle", partial(self._settle, record, race))
        if record.deal.is_sought and record.is_attended:
            yield Chore(f"find {record.deal.race}", partial(self._find_deal, record), droppable=True)
        not_ready = (seat.id for seat in record.seats.values() if not seat.ready)
        if state.phase == "lobby" and (message := record.origin.lobby_message(self.code, not_ready)):
            yield Chore("report from the lobby", partial(self._send_once, message))
        if message := record.origin.race_message(self.code, state.cut_ms):
            yield Chore("report from the race", partial(self._send_once, message))
        if race := state.open_race:
            for seat in record.seats.values():
                if seat.level and seat.id in race.runs and race.runs[seat.id].plan is None:
                    yield Chore(f"plan {seat.id}", partial(self._plan_bot, race, seat.id, seat.level), droppable=True)

    async def _settle(self, record: RoomRecord, race: Race) -> None:
        facilities, now, runs = self.facilities, self.committer.moment(), list(race.runs.values())
        past = await with_doubts(facilities, past_race(record, race, now), race, self.current.uncounted_ms(now))
        if await facilities.ledger.archive.settle(past, runs, now.service):
            metrics.RACES.inc()
        past = next(iter(await facilities.ledger.archive.races([race.id])), past)  # as whoever was first has judged it
        result = past.result_as_played()
        if message := record.origin.result_message(result):
            await facilities.send(message)
        await self._move_up_the_ladder(record, result)
        await self.review_attempt()
        sealed = await facilities.is_sealed(past)
        await self.run(phases.settle(result, sealed))
        if result.awaits_check:
            await facilities.ledger.checks.add(race.id, 0)
            facilities.check_is_due.set()
        # The seal may have ended meanwhile, and the news of that have passed this room by.
        if sealed and not await facilities.is_sealed(past):
            await self.run(phases.unseal())

    async def _move_up_the_ladder(self, record: RoomRecord, result: Result) -> None:
        player, players = self._payer, self.facilities.ledger.players
        climb = rematch.climb_of(record, result, player)
        (account,) = await players.accounts([player]) if climb else [None]
        if (
            climb
            and account
            and rematch.LADDER.index(climb.level) > rematch.LADDER.index(account.bot_level or "beginner")
        ):
            await players.choose_bot(account, climb.level)

    @property
    def _payer(self) -> str:
        """Whose share of the solver the room uses."""
        record = self.current.record
        return record.host or next(iter(record.seats), self.code)

    async def _find_deal(self, record: RoomRecord) -> None:
        race, settings = record.deal.race, record.settings
        seed = await self.facilities.dealer.winnable(self._payer, settings.rules, settings.target, settings.seed)
        await self.run(phases.found_deal(race, seed))

    async def _send_once(self, message: Message) -> None:
        await self.facilities.send(message)
        await self.run(phases.note_sent(message))

    async def _plan_bot(self, race: Race, bot: str, level: BotLevel) -> None:
        plan = await self.facilities.dealer.plan_bot(self._payer, race.seed, race.settings, level)
        await self.run(phases.plan_bot(race.id, bot, plan))
