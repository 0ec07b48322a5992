"""Says, once, whatever has changed in a room or a tournament."""

from time import monotonic

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import is_newcomer
from crescent_cli.modes.actions import next_rung, note_rung, waiting_words
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import calendar_address, invitation_to, link_line
from crescent_cli.rooms.actions.peek import racer_to_watch, watched_position
from crescent_cli.table.text import aid_lines, board_lines, state_word
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.text.layout import say
from crescent_shared.figures import clock
from crescent_shared.protocol import replies

PROGRESS_SECONDS = 2  # between reports of one rival, so that a screen reader can keep up


class Narrator:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._said: dict[str, object] = {"online": True, "available": True}
        self._reported_at: dict[str, float] = {}
        self._is_new = connection.seated and is_newcomer()

    def _is_news(self, topic: str, value: object) -> bool:
        old, self._said[topic] = self._said.get(topic), value
        return old != value

    def _tell(self, topic: str, lines: list[str]) -> None:
        if self._is_news(topic, lines) and lines:
            say(*lines)

    def __call__(self, message: replies.Reply | None = None) -> None:
        connection = self._connection
        if isinstance(message, replies.Ack):
            return
        for text in notices.take():
            say(text)
        if isinstance(message, replies.Refused) and connection.game:
            say(message.message, *board_lines(connection.game.position))
        if self._is_news("online", connection.online):
            say(
                _("Connected again.") if connection.online else _("Connection lost. Reconnecting; your moves are kept.")
            )
        if self._is_news("available", connection.available):
            say(
                _("The server is back.") if connection.available else _("Waiting for the server. The clock is stopped.")
            )
        if missed := connection.missed:
            connection.missed = None
            say(rooms.missed_words(missed.moves, missed.why))
        if words := waiting_words(connection):
            ways = _("Type person to wait for one, practise to play meanwhile, or quit.")
            if connection.queued and connection.queued.remaining_ms is None:
                ways = _("Type quick to take a ghost or a bot, practise to play meanwhile, or quit.")
            self._tell("queue", [words, ways])
        elif self._is_news("queue", None) and not connection.is_in_open_race:
            say(_("You are no longer waiting. Type quick to look again."))
        if connection.tournament:
            self._tournament(connection.tournament)
        if connection.room:
            self._room(connection.room)

    def _tournament(self, event: replies.Tournament) -> None:
        self._tell("headline", [tournaments.headline(event)])
        self._tell("schedule", tournaments.schedule_lines(event))
        self._tell("announcement", tournaments.announcement_lines(event))
        self._tell("notices", event.you.notices)
        self._tell("scores", tournaments.score_lines(event))
        connection = self._connection
        if event.options.window and event.you.may_withdraw and not connection.about.private:
            address = calendar_address(connection, event.tournament)
            self._tell("calendar", [_("Subscribe to this address in your calendar:"), address])
        is_offered = event.you.may_join or (event.you.to_play and not connection.follows_rounds)
        offer = _("Type play to take part.")
        if connection.welcome is None:
            offer = _("You are watching without a name. To take part, quit and run: crescent join")
        self._tell("offer", [offer] if is_offered else [])
        self._tell("tools", [_("Type organise for the organiser's tools.")] if connection.organises else [])
        if event.step in ("break", "over"):
            results = tournaments.bracket_lines(event) or tournaments.match_lines(event)
            self._tell("standings", [*results, *tournaments.standings_lines(event), *tournaments.champion_lines(event)])
        elif event.step == "registration":
            self._tell("standings", [_("Players entered: {count}", count=len(event.standings))])
        if event.phase == "finished":
            self._tell("link", [link_line(connection, "t", event.tournament)])
        if event.next_edition:
            link = invitation_to(connection, "t", event.next_edition).url
            self._tell("edition", [_("There is a next edition. To enter it, run: crescent join {link}", link=link)])

    def _room(self, room: replies.Room) -> None:
        connection = self._connection
        if self._is_news("room", room.room) and room.kind == "casual" and connection.seated:
            say(*rooms.invitation_lines(invitation_to(connection, "r", room.room)))
        if self._is_news("phase", (room.race, room.phase)):
            self._said |= {"players": None, "advice": None}
            if room.phase == "countdown":
                if room.kind == "quick":
                    say(rooms.rivals_words(room, connection.player_id))
                if rooms.owes_first_move(room, connection.me):
                    say(_("Make your first move within a minute, or you are stopped."))
                say(_("The race starts in {time}.", time=clock((room.remaining_ms or 0) + 500)))
        if room.phase == "lobby":
            self._tell("settings", rooms.settings_lines(room))
            self._tell("lesson", [_("New to Crescent? Type learn while you wait.")] if self._is_new else [])
            self._tell("players", rooms.player_lines(room) if room.kind != "tournament" else [])
        elif room.phase == "running":
            self._race(room)
        void = tournaments.void_lines(connection.tournament, room, connection.player_id)
        if (result := connection.result) and self._is_news(
            "result", (result.race, void, [row.id for row in result.standings])
        ):
            say(_("Result"), *(void or rooms.result_lines(result, room)))
            note_rung(connection)
            if step := next_rung(connection):
                say(step.words + (" " + _("Type next to race it.") if room.host == connection.player_id else ""))
        for line in connection.chat:
            if self._is_news(f"chat {line.room} {line.number}", True):
                say(f"<{line.player.name}> {line.text}")
        if connection.unseated == "kicked" and connection.tournament:
            return  # the tournament's notices say why
        self._tell("advice", [rooms.unseated_words(connection.unseated)] if connection.unseated else self._advice(room))
        held = connection.unsent_moves if connection.unseated == "replaced" else 0
        self._tell("held", [rooms.held_words(held), _("Type here to play here.")] if held else [])

    def _race(self, room: replies.Room) -> None:
        connection = self._connection
        if (run := connection.run) and not room.paused and self._is_news("board", run):
            say(*board_lines(run.game.position), *aid_lines(run.game.position))
            say(_("Time left: {time}", time=clock(connection.remaining_ms)))
        position = watched_position(connection)
        self._tell("peek", board_lines(position) if position else [])
        is_watched = connection.me is not None and connection.me.watched
        self._tell("watched", [_("Somebody who has finished is watching your board.")] if is_watched else [])
        for row in room.players:
            if self._may_report(row) and self._is_news(f"run {row.id}", (room.race, row.home, row.state)):
                self._reported_at[row.id] = monotonic()
                name, state = rooms.label(row), state_word(row.state)
                say(_("{name}: {home}/96 home, {state}", name=name, home=row.home, state=state))

    def _may_report(self, row: replies.Player) -> bool:
        """The end of any run, at once; a rival's progress, now and then."""
        if row.state != "playing":
            return True
        is_due = monotonic() - self._reported_at.get(row.id, 0) >= PROGRESS_SECONDS
        return is_due and row.moves > 0 and row.id != self._connection.player_id

    def _advice(self, room: replies.Room) -> list[str]:
        connection, me = self._connection, self._connection.me
        if room.paused:
            return [_("The organiser has paused the race.")]
        if room.phase == "lobby" and (attempt := rooms.attempt_lines(room)):
            return [*attempt, _("Type start to begin, or help.")] if connection.room_to_play else []
        if not connection.seated or room.kind == "tournament":
            return []
        if room.phase == "lobby" and room.host == connection.player_id:
            return [_("Type start to begin, or help.")]
        if room.phase == "lobby" and me and not me.ready:
            return [_("Type ready when you are, or help.")]
        if racer := racer_to_watch(connection):
            return [_("Type watch to see the board of {name}.", name=racer.name)]
        if room.phase == "running" and connection.run:
            return [_("Type a move such as a k, or help.")]
        if room.phase == "running" and me is None:
            return [_("You are seated at the rematch.")]
        if connection.result and room.kind == "quick" and not connection.queued:
            return [_("Type quick to race again, or review, challenge or quit.")]
        if connection.result and room.challenge:
            return [_("Type back to challenge back on a new deal, or review or quit.")]
        return [_("Type rematch, review, challenge or quit.")] if connection.result and room.kind == "casual" else []
