"""Where somebody stands in a room, and what is put before them there."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from crescent_server.race import rematch
from crescent_server.race.peeks import last_racer, open_race_for
from crescent_server.race.phases import ms_until_idle, people_racing
from crescent_server.race.ranking import corrected, outcome_for, placed
from crescent_server.race.record import Seat, Sender
from crescent_server.race.results import Result, Standing
from crescent_server.race.state import Room, Run
from crescent_server.race.views import remaining_ms
from crescent_server.race.you import result_words, rights
from crescent_server.race.you.contest import Contest
from crescent_server.times import Moment
from crescent_shared.game.places import RESHUFFLE
from crescent_shared.language import Text
from crescent_shared.protocol.vocabulary import Offer, Stage, Verdict


@dataclass
class Scene:
    """One state of a room, with what all its viewers' parts have in common."""

    room: Room
    now: Moment
    has_solver: bool

    @cached_property
    def contest(self) -> Contest | None:
        race = self.room.unsettled_race
        return Contest(self.room, race, self.now.service) if race else None

    @cached_property
    def result(self) -> Result | None:
        """The last, as its tournament now has it."""
        record = self.room.record
        if record.last_result is None:
            return None
        standings, dismissed = corrected(record.last_result.standings, record.ruling.places), record.origin.dismissed()
        if dismissed and not record.ruling.places:
            standings = placed(standings, lambda row: (row.id in dismissed, row.place))
        return record.last_result.model_copy(update={"standings": standings})

    @cached_property
    def is_corrected(self) -> bool:
        played, places = self.room.record.last_result, self.room.record.ruling.places
        return played is not None and corrected(played.standings, places) != played.standings

    @cached_property
    def ranking(self) -> Text | None:
        room = self.room
        return result_words.ranking(self.result, void=room.is_void, struck=room.is_struck) if self.result else None

    def remarks(self, player: str) -> list[Text]:
        if self.room.is_struck:
            return []
        own = self.standings.get(player)
        if self.result and own and (own.doubts or own.best_in or own.late):
            return list(result_words.remarks(self.result, player))
        return self._remarks_to_anybody

    @cached_property
    def _remarks_to_anybody(self) -> list[Text]:
        return list(result_words.remarks(self.result, None)) if self.result else []

    @cached_property
    def is_idle(self) -> bool:
        return ms_until_idle(self.room, self.now) == 0

    @cached_property
    def ends_before_idle(self) -> bool:
        return (remaining_ms(self.room, self.now) or 0) <= ms_until_idle(self.room, self.now)

    @cached_property
    def is_abandoned(self) -> bool:
        """By all who are still racing."""
        seats = self.room.record.seats
        return not any(run.id in seats and seats[run.id].present for run in people_racing(self.room))

    @cached_property
    def can_be_peeked_at(self) -> bool:
        return last_racer(self.room) is not None

    @cached_property
    def has_bot(self) -> bool:
        """In the race to come."""
        race = self.room.shown_race
        return any(one.bot for one in (race.runs if race else self.room.record.seats).values())

    @cached_property
    def ready_people(self) -> list[Seat]:
        return [seat for seat in self.room.record.seats.values() if seat.ready and seat.present]

    @cached_property
    def standings(self) -> dict[str, Standing]:
        return {row.id: row for row in self.result.standings} if self.result else {}


class Part:
    def __init__(
        self, scene: Scene, sender: Sender, *, blocked: Collection[str] = (), races_elsewhere: bool = False
    ) -> None:
        room = scene.room
        self.scene, self.room, self.record, self.player = scene, room, room.record, sender.player
        self.seat: Seat | None = room.seat_held_by(sender)
        self.run: Run | None = race.runs.get(sender.player) if (race := room.unsettled_race) else None
        self.is_host = self.seat is not None and room.record.host == sender.player
        sees_boards = not races_elsewhere and open_race_for(room, sender.player) is not None
        self.may = rights.may(room, scene.now, sender, can_be_peeked_at=scene.can_be_peeked_at, sees_boards=sees_boards)
        self.has_blocked_rival = bool(blocked) and self.seat is not None and rematch.is_blocked(room, blocked)
        if self.has_blocked_rival:
            self.may = [right for right in self.may if right not in ("rematch", "ready")]
        self.stage = self._stage()
        self.is_dismissed = sender.player in room.record.origin.dismissed()
        has_not_played = self.stage == "lobby" or (self.run is not None and not self.run.moves)
        self.sits_out = has_not_played and sender.player in room.record.origin.withdrawn()

    def _stage(self) -> Stage:
        phase = self.room.phase
        if phase == "finished" or (phase == "lobby" and self.seat and self.seat.at_result):
            return "result"
        if phase == "lobby":
            return "lobby"
        if self.run is None or self.seat is None:
            return "watching"
        if not self.room.has_open_run(self.player):
            return "waiting"
        return "countdown" if phase == "countdown" else "racing"

    @cached_property
    def outcome(self) -> Verdict | None:
        scene = self.scene
        if scene.contest:
            return scene.contest.outcome(self.player)
        own = scene.standings.get(self.player)
        if self.stage != "result" or scene.result is None or own is None or self.room.is_void:
            return None
        outcome = outcome_for(own, scene.result.standings[:2])
        return outcome if outcome in ("won", "tied", "lost") else None

    @cached_property
    def climb(self) -> rematch.Climb | None:
        is_due = self.stage == "result" and "rematch" in self.may and self.scene.has_solver
        return rematch.climb_of(self.record, self.scene.result, self.player) if is_due else None

    def offers(self) -> list[Offer]:
        stages = {"lobby": self._in_lobby, "racing": self._racing, "waiting": self._waiting, "result": self._at_result}
        offers = list(stages[self.stage]()) if self.stage in stages else []
        if "join" in self.may or (not self.player and rights.has_free_seat(self.room)):
            offers.insert(0, "join")
        if self.stage in ("waiting", "watching") and self.may_end_when_idle and self.scene.is_idle:
            offers.append("end")
        if self.seat and self.stage not in ("countdown", "racing") and not self.record.origin.is_directed:
            offers.append("leave")
        return offers

    @property
    def may_end_when_idle(self) -> bool:
        return "end" in self.may and self.room.open_race is not None and not self.record.origin.is_directed

    def _in_lobby(self) -> Iterator[Offer]:
        record = self.record
        if self.seat is None:
            return
        if "start" in self.may and not (record.pending_start or record.deal.not_found):
            yield "start"
        if not (self.is_host or record.origin.is_directed or self.has_blocked_rival):
            yield "unready" if self.seat.ready else "ready"
        if "configure" in self.may:
            yield "configure"
        if "add_bot" in self.may and self.scene.has_solver:
            yield "add_bot"
        if record.origin.is_open and record.settings.max_players > 1:
            yield "invite"
        if "race_again" in record.origin.onward():
            yield "race_again"

    def _racing(self) -> Iterator[Offer]:
        yield "finish" if self.outcome else "stop"

    def _waiting(self) -> Iterator[Offer]:
        if "peek" in self.may and self.scene.can_be_peeked_at:
            yield "peek"
        if "own_run" in self.may:
            yield "own_run"
        if not self.record.origin.waits_for_player:
            yield "practise"
        if "race_again" in self.record.origin.onward():
            yield "race_again"

    @property
    def _may_have_missed_a_chain(self) -> bool:
        """Not among face-down cards, nor in a win with no reshuffle. The client's search finds out."""
        own, race = self.scene.standings[self.player], self.room.race
        run = race.runs.get(self.player) if race else None
        is_straight_win = run is not None and run.state == "won" and RESHUFFLE not in run.moves
        return own.moves > 0 and not (is_straight_win or self.record.settings.rules.face_down)

    def _at_result(self) -> Iterator[Offer]:
        record, has_raced = self.record, self.player in self.scene.standings
        if "rematch" in self.may:
            yield "rematch"
        if self.climb:
            yield "next_bot"
        if "rematch" in self.may and self.is_host and self.room.has_brisk_rematch:
            yield "lobby"  # the rematch may pass it by, and the settings are there
        if self.seat:
            yield from record.origin.onward()
        if record.sealed:
            if "own_run" in self.may:
                yield "own_run"
            return
        if has_raced and self.scene.has_solver:
            yield "review"
        if has_raced and self._may_have_missed_a_chain:
            yield "chains"
        yield "replay"
        if has_raced and not record.origin.allows_hints:
            yield "challenge"
