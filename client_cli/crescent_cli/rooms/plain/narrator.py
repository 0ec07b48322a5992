"""Says, once, whatever has changed in a room or a tournament."""

from time import monotonic

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import is_newcomer
from crescent_cli.modes.actions import waiting_words
from crescent_cli.options import _
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.entrance import calendar_address, invitation_to, link_line
from crescent_cli.rooms.actions.offers import on_offer
from crescent_cli.rooms.actions.peek import has_open_boards, match_to_watch, open_board_words, watched_position
from crescent_cli.rooms.actions.rivals import Alerts, around, chief_rival, gap_words, reshuffle_words
from crescent_cli.table.text import aid_lines, board_lines
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.plain.bell import ring
from crescent_cli.ui.text.layout import say
from crescent_shared.figures import clock
from crescent_shared.protocol import replies

PROGRESS_SECONDS = 5  # between reports of one rival, so that a screen reader can keep up
RIVALS_TOLD = 4  # the leader, the player and their neighbours
ROWS_TOLD = 32  # of a lobby, at each change


class Narrator:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.is_leaving = False  # a lobby of one closes as they go, which is no news
        self._said: dict[str, object] = {"line": [_("Connected again.")], "available": True}
        self._reported_at: dict[str, float] = {}
        self._alerts = Alerts(connection)
        self._is_new = connection.seated and is_newcomer()

    def _is_news(self, topic: str, value: object) -> bool:
        old, self._said[topic] = self._said.get(topic), value
        return old != value

    def _tell(self, topic: str, lines: list[str]) -> None:
        if self._is_news(topic, lines) and lines:
            say(*lines)

    def repeat_offers(self) -> None:
        self._said["offers"] = None
        self()

    def __call__(self, message: replies.Reply | None = None) -> None:
        connection = self._connection
        if isinstance(message, replies.Ack):
            return
        for text in notices.take():
            say(text)
        if isinstance(message, replies.Refused) and connection.game:
            say(message.message, *board_lines(connection.game.position, connection.game.target))
        self._tell("line", [self._line_words()])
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
        for line in connection.chat:
            if self._is_news(f"chat {line.room} {line.number}", True):
                say(f"<{line.player.name}> {line.text}")

    def _line_words(self) -> str:
        connection = self._connection
        if connection.online:
            return _("Connected again.")
        if connection.playing:
            return rooms.lost_line_words(connection.remaining_ms)
        if connection.unsent_moves:
            return _("Connection lost. Reconnecting; your moves are kept.")
        return _("Connection lost. Reconnecting…")

    def _tournament(self, event: replies.Tournament) -> None:
        self._tell("headline", [tournaments.headline(event)])
        self._tell("schedule", tournaments.schedule_lines(event))
        if self._is_news("announcement", (event.announcement_number, event.announcement)) and event.announcement:
            ring()
            say(*tournaments.announcement_lines(event))
        if self._is_news("news", event.you.news) and event.you.news:
            ring()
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
        can_watch = connection.room is None and match_to_watch(connection)
        self._tell("boards", [_("Type watch to see the boards.")] if can_watch else [])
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
        connection, stage = self._connection, room.you.stage
        if stage == "result" and connection.shown_result is None:
            return  # it is the next message
        if "invite" in room.you.offers and self._is_news("room", room.room):
            say(*rooms.invitation_lines(invitation_to(connection, "r", room.room)))
        if self._is_news("stage", ((connection.shown_result or room).race, stage)):
            self._said |= dict.fromkeys(("players", "offers"))
            if stage != "racing":  # the countdown has only just said its sentences
                self._said["told"] = None
            if stage == "countdown":
                self._countdown(room)
            elif rooms.is_check_in(room):
                ring(_("Your round is open"))
            elif stage == "result":
                say(_("Result"))
        if stage == "lobby":
            self._lobby(room)
        elif room.phase == "running":
            self._race(room)
        if not connection.unseated:
            self._sentences(room)
        if (result := connection.shown_result) and self._is_news(
            "result", (result.race, result.void, [(row.id, row.place, row.held) for row in result.standings])
        ):
            ring(_("The result is in"))
            say(*rooms.result_lines(result, room))
        self._tell("unseated", self._unseated_lines(room))
        words = [offer.word for offer in on_offer(connection)]
        if stage != "racing":
            self._tell("offers", _offer_lines(words))
        elif connection.run:  # after the board, or it would read as an order
            self._tell("offers", [_("Type {word} to end your run.", word=word) for word in words])

    def _sentences(self, room: replies.Room) -> None:
        """Only those that are new, though others stand beside them."""
        you, before = room.you, self._said.get("told")
        told = [sentence for sentence in (you.headline, *you.notes) if sentence]
        self._said["told"] = told
        fresh = [sentence for sentence in told if not (isinstance(before, list) and sentence in before)]
        if you.stage == "racing" and you.headline in fresh:
            ring()
        if fresh:
            say(*fresh)

    def _settings(self, room: replies.Room) -> None:
        *rules, terms = rooms.settings_lines(room)
        self._tell("rules", rules)
        self._tell("terms", [terms])

    def _lobby(self, room: replies.Room) -> None:
        self._settings(room)
        self._tell("attempt", rooms.attempt_lines(room))
        self._tell("lesson", [_("New to Crescent? Type learn while you wait.")] if self._is_new else [])
        self._tell(
            "players", [] if room.tournament else rooms.player_lines(room, self._connection.player_id, ROWS_TOLD)
        )

    def _countdown(self, room: replies.Room) -> None:
        ring(_("The race is starting"))
        self._settings(room)  # Race now has no lobby to say them in
        starts = _("The race starts in {time}.", time=clock((room.remaining_ms or 0) + 500))
        say(*rooms.against_lines(room, self._connection.player_id), starts)

    def _race(self, room: replies.Room) -> None:
        connection = self._connection
        run = connection.run  # while it holds moves, the board that they are played on has yet to come
        if run and not run.held and room.you.stage == "racing" and not room.paused and self._is_news("board", run):
            say(*board_lines(run.game.position, run.game.target), *aid_lines(run.game.position))
            say(_("Time left: {time}", time=clock(connection.remaining_ms)))
            if connection.playing:
                say(_("Type a move such as a k, or help."))
        self._others_board(room)
        is_watched = connection.me is not None and connection.me.watched
        self._tell("watched", [_("Somebody who has finished is watching your board.")] if is_watched else [])
        for _place, row in around(connection, RIVALS_TOLD):
            if self._may_report(room, row) and self._is_news(
                f"run {row.id}", (room.race, row.home, row.state, row.reshuffles)
            ):
                self._reported_at[row.id] = monotonic()
                say(self._progress_words(row, room.settings.target))
        if alerts := self._alerts.fresh():
            ring()
            say(*alerts)

    def _others_board(self, room: replies.Room) -> None:
        connection, peek = self._connection, self._connection.peek
        ways = _("Boards are open. Type watch NAME for one, or watch alone to follow the lead or to stop.")
        self._tell("open boards", [ways] if has_open_boards(connection) else [])
        position = watched_position(connection)
        lines = board_lines(position, room.settings.target) if position else []
        if not (lines and peek and (racer := peek.racer)):
            self._tell("peek", lines)
        # At every move of a whole race, it could not be read.
        elif self._is_news("peek", (room.race, racer.id, racer.home, racer.reshuffles, peek.follows_lead)):
            say(open_board_words(peek, racer), *lines)

    def _may_report(self, room: replies.Room, row: replies.Player) -> bool:
        """The end of a rival's run at once, unless the race has closed; their progress now and then."""
        if row.id == self._connection.player_id:
            return False
        if row.state != "playing":
            return bool(room.remaining_ms)
        is_due = monotonic() - self._reported_at.get(row.id, -PROGRESS_SECONDS) >= PROGRESS_SECONDS
        is_gap_known = not self._connection.unsent_moves
        return is_due and is_gap_known and (row.moves > 0 or row.home > 0)

    def _progress_words(self, row: replies.Player, target: int) -> str:
        me, rival = self._connection.me, chief_rival(self._connection)
        state = reshuffle_words(row) if row.state == "playing" else rooms.run_word(row)
        gap = gap_words(me, row) if me and rival and rival.id == row.id else ""
        remarks = "; ".join(filter(None, [state, gap])) or rooms.run_word(row)
        return _(
            "{name}: {home}/{target} home, {state}", name=rooms.label(row), home=row.home, target=target, state=remarks
        )

    def _unseated_lines(self, room: replies.Room) -> list[str]:
        connection, reason = self._connection, self._connection.unseated
        if reason is None or self.is_leaving or (reason == "kicked" and connection.tournament):  # its notices say why
            return []
        if day := rooms.lapsed_day(room, reason):
            return [_("The lobby for the deal of {day} has closed. For today's deal, run: crescent daily", day=day)]
        held = connection.unsent_moves if reason == "replaced" else 0
        return [rooms.unseated_words(reason), *([rooms.held_words(held), _("Type here to play here.")] if held else [])]


def _offer_lines(words: list[str]) -> list[str]:
    if len(words) > 1:
        return [_("Type {words} or {last}.", words=", ".join(words[:-1]), last=words[-1])]
    return [_("Type {word}.", word=word) for word in words]
