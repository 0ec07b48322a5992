"""What is waiting for a player, as one list."""

from collections.abc import Collection, Iterator, Sequence

from crescent_server.name_lists import few_names
from crescent_server.race.record import Seat
from crescent_server.race.rematch import is_blocked
from crescent_server.race.state import Room
from crescent_server.race.you.result_words import name_of
from crescent_shared.language import Text
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import shown_name
from crescent_shared.protocol.vocabulary import CallKind


def _waits_in_lobby(room: Room, seat: Seat) -> bool:
    """Not for a rematch that only others have asked for."""
    return room.phase == "lobby" and not seat.at_result and (seat.ready or not room.awaits_rematch)


def _result_against(room: Room, player: str) -> Text:
    """The names tell it from another that waits."""
    result = room.record.last_result
    if not (rivals := [row for row in result.standings if row.id != player] if result else []):
        return Text("The result is in. See it")
    return Text("The result is in, against {names}", names=few_names(rivals, lambda row: name_of(row, room.names), 2))


class _Caller:
    def __init__(self, player: str, blocked: Collection[str], language: str, overview: replies.Overview) -> None:
        self._player, self._blocked, self._language, self._overview = player, blocked, language, overview
        self._has_called_to_lobby = False
        self._events = {event.tournament: event for event in overview.tournaments}

    def _call(self, kind: CallKind, page: str, code: str, text: Text, *, urgent: bool = False) -> replies.Call:
        return replies.Call(kind=kind, page=page, code=code, text=text.render(self._language), urgent=urgent)

    def to_room(self, room: Room) -> Iterator[replies.Call]:
        record, player = room.record, self._player
        seat, heat = record.seats.get(player), record.origin.provenance().tournament
        event = self._events.get(heat[0]) if heat else None
        if seat is None or record.origin.waits_for_player or (heat and not (event and event.room == record.code)):
            return
        page, code = ("t", heat[0]) if heat else ("r", record.code)
        if room.has_open_run(player) and room.race:
            yield self._call("race", page, code, Text("Back to your open race"), urgent=len(room.race.runs) > 1)
        elif room.awaits_result_of(player):
            yield self._call("race", page, code, Text("Back to the race"))
        elif room.wants_for_rematch(seat) and not is_blocked(room, self._blocked):
            yield self._call("lobby", page, code, Text("The rematch is waiting for you"), urgent=True)
        elif seat.has_news and not (event and event.to_play):
            text = Text("{name}: the result is in", name=event.name) if event else _result_against(room, player)
            yield self._call("result", page, code, text, urgent=True)
        elif not heat and not self._has_called_to_lobby and _waits_in_lobby(room, seat):
            self._has_called_to_lobby = True  # the latest is enough
            yield self._call("lobby", page, code, Text("Back to your lobby"))

    def to_tournaments(self) -> Iterator[replies.Call]:
        for event in self._events.values():
            code, words = event.tournament, {"name": event.name, "number": event.round}
            if event.invited and event.is_near:
                text = Text("{name} is on. Join in", **words) if event.round else Text("{name} starts soon", **words)
                yield self._call("tournament", "t", code, text)
            if not event.plays or event.invited or event.phase == "finished" or (event.league and event.paused):
                continue
            if event.to_play and event.league:
                call = self._call("league", "t", code, Text("{name}: round {number} is yours to play", **words))
                yield call.model_copy(update={"deadline": event.deadline})
            elif event.to_play:
                yield self._call("round", "t", code, Text("{name}: round {number} is open", **words), urgent=True)
            elif not event.league:
                yield self._call("tournament", "t", code, Text("Back to {name}", name=event.name))

    def to_challenges(self) -> Iterator[replies.Call]:
        for state in self._overview.challenged:
            name = shown_name(state.challenger.id, state.challenger.name)
            yield self._call("challenge", "c", state.challenge, Text("{name} challenges you", name=name))
        for state in self._overview.challenges:
            if state.unseen:
                yield self._call("answer", "c", state.challenge, Text("Your challenge has been answered"))

    def to_profile(self) -> Iterator[replies.Call]:
        if points := self._overview.refund:
            text = Text("Races were counted again, and your rating has risen by {points}", points=points)
            yield self._call("rating", "u", self._player, text)


def calls_to(
    player: str, blocked: Collection[str], language: str, overview: replies.Overview, rooms: Sequence[Room]
) -> list[replies.Call]:
    """A room knows more than its tournament, such as that the player's run is over, so its call is the one kept."""
    caller = _Caller(player, blocked, language, overview)
    by_address: dict[tuple[str, str], replies.Call] = {}
    to_rooms = (call for room in rooms for call in caller.to_room(room))
    for call in (*to_rooms, *caller.to_tournaments(), *caller.to_challenges(), *caller.to_profile()):
        by_address.setdefault((call.page, call.code), call)
    return sorted(by_address.values(), key=lambda call: not call.urgent)
