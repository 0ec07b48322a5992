"""What a client knows, folded from the server's messages."""

from collections.abc import Callable
from itertools import takewhile
from time import monotonic
from typing import Literal, NamedTuple

from crescent_cli.connection.run import Run
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies

CHAT_KEPT = 100


class Missed(NamedTuple):
    """Moves that were made here and never counted."""

    race: str
    moves: int
    why: Literal["late", "overtaken"]


class ClientState:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.welcome: replies.Welcome | None = None
        self.about = replies.AboutServer()
        self.notice: replies.Notice | None = None  # the operator's latest, unless it was withdrawn
        self.room: replies.Room | None = None
        self.result: replies.Result | None = None  # of the room's present race
        self.tournament: replies.Tournament | None = None
        self.overview: replies.Overview | None = None
        self.unseated: str | None = None
        self.lines: list[replies.Chat] = []  # of the room, and of a club night
        self.run: Run | None = None
        self.missed: Missed | None = None
        self.peek: replies.Peek | None = None  # another's board, while it is being watched
        self.queued: replies.Queued | None = None  # while the player waits in the queue of Race now
        self._stopped_at: float | None = None
        self.failure: Refusal | None = None  # why the connection has given up
        self._whole_result: replies.Result | None = None  # a large room's `last_result` has only the leaders
        self._clock = clock
        self._heard_at = {"room": 0.0, "tournament": 0.0, "queued": 0.0}

    @property
    def player(self) -> replies.Person:
        assert self.welcome is not None
        return self.welcome.player

    @property
    def player_id(self) -> str:
        """Empty for a visitor, who is nobody in any list."""
        return self.welcome.player.id if self.welcome else ""

    @property
    def game(self) -> Game | None:
        """The board, with moves that are not yet acknowledged."""
        return self.run.game if self.run else None

    @property
    def unsent_moves(self) -> int:
        return len(self.run.unsent) if self.run else 0

    @property
    def me(self) -> replies.Player | None:
        return next((row for row in self.room.players if row.id == self.player_id), None) if self.room else None

    @property
    def shown_result(self) -> replies.Result | None:
        """It stays until the player moves on, though others have gone to the next lobby."""
        if self.room is None or self.room.you.stage != "result":
            return None
        last, whole = self.room.last_result, self._whole_result
        if self.room.phase == "finished":
            return self.result
        return whole if whole and last and whole.race == last.race else last

    @property
    def is_in_open_race(self) -> bool:
        """From the countdown to the end of the player's run."""
        room, me = self.room, self.me
        return room is not None and room.phase != "lobby" and me is not None and me.state in ("waiting", "playing")

    @property
    def organises(self) -> bool:
        return self.tournament is not None and any(one.id == self.player_id for one in self.tournament.organisers)

    @property
    def club_night(self) -> str | None:
        """The one whose chat is talked in: it is followed, and the player is in no room but its season's."""
        event, room = self.tournament, self.room
        is_there = (
            event and event.options.drop_in and (not room or room.tournament in (event.tournament, *event.editions))
        )
        return event.tournament if event and is_there else None

    @property
    def chat_room(self) -> str | None:
        if self.tournament and self.club_night:
            return self.tournament.chat
        return self.room.room if self.room else None

    @property
    def chat(self) -> list[replies.Chat]:
        room = self.tournament.chat if self.tournament and self.club_night else None
        return [line for line in self.lines if (line.room == room if room else not line.tournament)]

    @property
    def room_to_play(self) -> str | None:
        """The room in which the tournament expects the player."""
        event = self.tournament
        return event.room if event and event.you.to_play else None

    @property
    def playing(self) -> bool:
        """Whether a move may be made now."""
        room, game, me = self.room, self.game, self.me
        if room is None or game is None or self.unseated or self.failure:
            return False
        race_is_on = room.phase == "running" and not room.paused
        if self.run and self.run.held:
            return False  # the seat is back, and its board is on the way
        run_is_open = game.state == "playing" and (me is None or me.state == "playing")
        return race_is_on and run_is_open

    def _counted_down(self, what: str, remaining_ms: int | None, paused: bool) -> int | None:
        if remaining_ms is None or paused:
            return remaining_ms
        return max(0, remaining_ms - int(self._ran_for(what) * 1000))

    def _ran_for(self, what: str) -> float:
        return max(0, (self._clock() if self._stopped_at is None else self._stopped_at) - self._heard_at[what])

    @property
    def available(self) -> bool:
        """While it is not, every clock stands still."""
        return self._stopped_at is None

    @available.setter
    def available(self, available: bool) -> None:
        self._heard_at = {what: self._clock() - self._ran_for(what) for what in self._heard_at}
        self._stopped_at = None if available else self._clock()

    @property
    def remaining_ms(self) -> int | None:
        """To the start, then to the close. Only a monotonic clock takes part."""
        return self._counted_down("room", self.room.remaining_ms, self.room.paused) if self.room else None

    @property
    def tournament_common_ms(self) -> int | None:
        """The same for the tournament's round, without the time that single matches were given."""
        event = self.tournament
        return self._counted_down("tournament", event.common_ms, event.paused) if event else None

    @property
    def queue_remaining_ms(self) -> int | None:
        """Until a ghost or a bot will do."""
        return self._counted_down("queued", self.queued.remaining_ms, paused=False) if self.queued else None

    def has_heard(self, chat: replies.Chat) -> bool:
        return any((line.room, line.number, line.text) == (chat.room, chat.number, chat.text) for line in self.lines)

    def hear(self, message: replies.Reply) -> None:
        match message:
            case replies.Ack() if self.run:
                self.run.acknowledge(message)
                self._show_own_progress()
            case replies.Progress() if self.room and self.room.race == message.race:
                rows = {row.id: row for row in (*self.room.players, *message.players)}
                self.room.players = list(rows.values())
                self.room.you.near = message.near or self.room.you.near
            case replies.Welcome():
                self.welcome, self.about, self.available = message, message, True
            case replies.Visit():
                self.about, self.available = message, True
            case replies.Account() if self.welcome:
                self.welcome.player, self.welcome.has_key = message.player, message.has_key
                blocked = {person.id for person in message.blocked}
                self.lines = [line for line in self.lines if line.player.id not in blocked]
            case replies.Notice():
                self.notice = message if message.text else None
            case replies.Room():
                self._enter(message)
            case replies.Board() if self.room and self.room.race == message.race:
                self.run = Run(message, self.room.settings.rules, self.room.settings.target, self.run)
                if self.run.dropped:
                    self.missed = Missed(message.race, self.run.dropped, "overtaken")
                self.room.remaining_ms, self._heard_at["room"] = message.remaining_ms, self._clock()
            case replies.Result() if self.room and self.room.race == message.race:
                self.result = self._whole_result = message
                self._count_missed(message)
            case replies.Ruling() if self._whole_result and self._whole_result.race == message.result.race:
                self.result, self._whole_result = self.result and message.result, message.result
            case replies.Overview():
                self.overview = message
            case replies.Peek():
                self.peek = message
            case replies.Chat() if not self.has_heard(message):
                # A number comes again only after a restore, which has undone the lines from there on.
                of_room = (line for line in self.lines if line.room == message.room)
                own = list(takewhile(lambda line: line.number != message.number, of_room))[-CHAT_KEPT:]
                others = [line for line in self.lines if bool(line.tournament) != bool(message.tournament)]
                self.lines = [*others, *sorted([*own, message], key=lambda line: line.number)]
            case replies.ChatKept():
                self.lines = [
                    line for line in self.lines if line.room != message.room or line.number in message.numbers
                ]
            case replies.Tournament():
                self.tournament, self._heard_at["tournament"] = message, self._clock()
            case replies.Queued():
                self.queued, self._heard_at["queued"] = message if message.mode else None, self._clock()
            case replies.Unseated():
                self.unseated = message.reason
                if self.run:
                    self.run.hold()
            case replies.Left() if self.room and self.room.room == message.room:
                self.room, self.run, self.result = None, None, None
            case replies.Status():
                self.available = message.available

    def _enter(self, room: replies.Room) -> None:
        if self.room is None or self.room.room != room.room:
            self.lines = [line for line in self.lines if line.tournament]
        if self.room is None or self.room.race != room.race:
            self._count_missed(room.last_result)
            self.run, self.result = None, None
        is_same_race = self.room is not None and self.room.race == room.race and room.phase == "running"
        if self.peek and not (is_same_race if room.settings.open_boards else room.may_peek == self.peek.player):
            self.peek = None
        self.room, self.unseated, self._heard_at["room"] = room, None, self._clock()
        self._take_names(room.players)

    def _take_names(self, players: list[replies.Player]) -> None:
        """Into what was heard before a player took another name."""
        names = {row.id: row.name for row in players}
        for line in self.lines:
            line.player.name = names.get(line.player.id, line.player.name)
        for row in self.result.standings if self.result else ():
            row.name = names.get(row.id, row.name)

    def _count_missed(self, result: replies.Result | None) -> None:
        """The run can take no more moves."""
        if (run := self.run) and run.unsent:
            self.note_missed(run.race, run.seq, len(run.unsent), result)
            run.roll_back()

    def note_missed(self, race: str, confirmed: int, unsent: int, result: replies.Result | None) -> None:
        """Only the race's own result tells how many of the unsent moves had arrived."""
        standings = result.standings if result and result.race == race else []
        counted = next((row.moves for row in standings if row.id == self.player_id), confirmed)
        if (made := confirmed + unsent) > counted:
            self.missed = Missed(race, made - counted, "late")
        elif made < counted:
            self.missed = Missed(race, unsent, "overtaken")

    def _show_own_progress(self) -> None:
        """A large room sends progress for its leaders alone."""
        if self.run and (me := self.me):
            game = self.run.confirmed
            me.home, me.moves = game.home, self.run.seq
            if game.home > me.best:
                me.best, me.best_ms = game.home, None
            if me.state == "playing":
                me.state = game.state
