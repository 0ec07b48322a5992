"""A room on the screen, from its lobby to its result."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.local.preferences import is_newcomer
from crescent_cli.local.solo import Solo
from crescent_cli.modes.actions import climb, next_rung, note_rung, race_now
from crescent_cli.modes.screens.choices import begin_if_agreed
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.options import _, options
from crescent_cli.players.actions.account import is_time_to_offer_key, new_key_lines
from crescent_cli.results.actions import replays_of
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import about_room, challenge_back, stage_of
from crescent_cli.rooms.actions.entrance import challenge, invitation_to
from crescent_cli.rooms.actions.own_server import others_here
from crescent_cli.rooms.actions.peek import racer_to_watch, toggle_watching, watched_position
from crescent_cli.rooms.screens import dialogues, panels
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.table.screens.board_view import BoardView
from crescent_cli.table.screens.game_page import GamePage
from crescent_cli.tournaments.screens.organiser import tools_on
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.dialogue import PageDialogue
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.sheet import Sheet
from crescent_cli.ui.text.layout import shortened
from crescent_cli.ui.text.times import span
from crescent_shared.codes import Code
from crescent_shared.game.modes import mode_called
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

FAREWELL_SECONDS = 3
# After a run ends, keys that were meant as moves must not start something else.
SETTLE_SECONDS = 1


def invitation_sheet(invitation: Invitation) -> Sheet:
    return Sheet("", rooms.invitation_lines(invitation), picture=rooms.qr_lines(invitation.url))


class RoomScreen(GamePage):
    def __init__(self, connection: Connection, *, serving: bool = False) -> None:
        super().__init__()
        self._connection, self._serving = connection, serving
        self._race = self._phase = ""
        self._announcement = connection.tournament and connection.tournament.announcement
        self._settled = True
        self._is_new = is_newcomer()
        self._stage: object = None
        self._about: list[str] = []
        self._offers_key = False

    def on_mount(self) -> None:
        self.listen(self._connection.listeners, self._heard)
        if self._connection.tournament is None:
            self.hear_of_rounds()
        self._heard(None)

    @property
    def game(self) -> Game | None:
        return self._connection.game if self._connection.playing else None

    def play(self, move: str) -> None:
        self._connection.play(move)

    def dead_end_advice(self) -> str:
        return _("x stops and keeps your score.")

    def _heard(self, message: replies.Reply | None) -> None:
        room, event = self._connection.room, self._connection.tournament
        if event:
            self.note_situation((tournaments.situation(event), room and room.paused))
        if room and (room.race, room.phase) != (self._race, self._phase):
            self._phase_changed(room)
        if (stage := stage_of(self._connection)) != self._stage:
            self._stage, self._about = stage, []
            self._offers_key = is_time_to_offer_key(self._connection)
            self.do(self._ask_about_room)
        if isinstance(message, replies.Refused):
            self.tell(message.message, "bad")
        elif isinstance(message, replies.Chat) and room and room.phase == "running":
            self.tell(f"{message.player.name}: {message.text}")
        elif isinstance(message, replies.Tournament) and message.announcement != self._announcement:
            self._announcement = message.announcement
            self.tell(self._in_brief(tournaments.announcement_lines(message)), "title")
        elif isinstance(message, replies.Ack):
            self.release_held()
        if missed := self._connection.missed:
            self._connection.missed = None
            notices.post("missed", rooms.missed_words(missed.moves, missed.why), object())
        self.redraw()

    def _in_brief(self, sentences: list[str]) -> str:
        """What fits the two rows that a notice always has."""
        text, width, more = " ".join(sentences), self.app.size.width - 2, _("Tab shows all of it.")
        first, *rest = wrapped(text, width)
        return text if len(rest) < 2 else f"{first} {shortened(' '.join(rest), width - len(more) - 1)} {more}"

    async def _ask_about_room(self) -> None:
        note_rung(self._connection)
        if (stage := self._stage) and (lines := await about_room(self._connection)) and stage == self._stage:
            self._about = lines

    def _phase_changed(self, room: replies.Room) -> None:
        was_running = self._phase == "running"
        self._race, self._phase = room.race, room.phase
        self.keys.reset()
        self.notice = ""
        if was_running and room.phase == "finished":
            self._settled = False
            self.set_timer(SETTLE_SECONDS, partial(setattr, self, "_settled", True))
        if room.phase in ("countdown", "running") and self._connection.me:
            self.close_sheet()
            if not self.is_active:
                self.pop_until_active()
        if room.phase == "countdown" or (room.phase == "lobby" and room.tournament and not room.deadline):
            self.app.bell()

    def draw(self, canvas: Canvas) -> None:
        connection, room = self._connection, self._connection.room
        if room is None:
            return
        panels.header(canvas, connection, room)
        if game := self.game:
            self.draw_table(canvas, panels.rivals(canvas, connection, room), game)
        elif connection.result:
            offer = [_("So that you never lose your name, press k for a recovery key.")] if self._offers_key else []
            panels.result(canvas, connection, room, connection.result, [*offer, *self._about])
        elif position := watched_position(connection):
            BoardView(canvas, panels.rivals(canvas, connection, room)).draw(position)
        elif room.phase == "lobby":
            panels.lobby(canvas, connection, room, self._about)
        elif room.phase == "countdown":
            panels.countdown(canvas, connection, room)
        else:
            panels.progress(canvas, connection, room)

    def lasting_notice(self) -> str:
        connection = self._connection
        if connection.unseated or not (connection.room and connection.room.paused):
            return ""
        if connection.organises:
            return _("The race is paused. Press ! to resume it.")
        return _("The organiser has paused the race.")

    def standing_notice(self) -> tuple[str, str]:
        connection, room = self._connection, self._connection.room
        if connection.failure:
            return connection.failure.text.render(options.lang), "bad"
        if connection.unseated == "kicked" and connection.tournament and connection.tournament.you.notices:
            return self._in_brief(connection.tournament.you.notices), "bad"
        if connection.unseated == "replaced" and connection.unsent_moves:
            return f"{rooms.unseated_words('replaced')} {rooms.held_words(connection.unsent_moves)}", "bad"
        if connection.unseated:
            return rooms.unseated_words(connection.unseated), "bad"
        if paused := self.lasting_notice():
            return paused, "bad"
        if room and connection.seated and connection.me is None:
            return _("You are seated at the rematch."), ""
        if connection.peek and (racer := racer_to_watch(connection)):
            return _("{name} is playing, and is shown that you watch.", name=racer.name), ""
        if room and rooms.owes_first_move(room, connection.me) and room.phase == "running":
            if not self.game:
                return _("Here a player who makes no move in the first minute is stopped."), ""
            if not any(super().standing_notice()):
                return _("Make your first move within a minute, or you are stopped."), ""
        is_announced = connection.tournament and connection.tournament.announcement
        if self._is_new and room and room.phase == "lobby" and connection.seated and not is_announced:
            return _("New to Crescent? Press l to learn it while you wait."), "good"
        if step := next_rung(connection):
            return step.words, "good"
        if (event := connection.tournament) and not self.game:
            left = connection.tournament_remaining_ms
            time = [] if left is None else [_("{time} left", time=span(left)) + "."]
            onward = [_("There is a next edition: press q, then e.")] if event.next_edition else []
            return self._in_brief([*time, *onward, *event.you.notices, *tournaments.announcement_lines(event)]), ""
        return super().standing_notice()

    def _sending(self, request: requests.Request[replies.Reply]) -> Callable[[], object]:
        return partial(self._connection.send, request)

    def actions(self) -> list[Action]:
        """A tournament's keys are no letters, since those are piles."""
        connection, actions = self._connection, self._room_actions()
        if connection.organises:
            actions.insert(1, Action("!", _("organise"), tools_on(self, connection).open))
        if (event := connection.tournament) and (messages := tournaments.notices(event)):
            actions.append(Action("tab", _("messages"), partial(PageDialogue(self).show, messages)))
        return actions

    def _room_actions(self) -> list[Action]:
        connection, room = self._connection, self._connection.room
        quit_action = Action("q", _("quit"), self._quit)
        if room and connection.unseated == "replaced":
            return [Action("enter", _("play here"), self._sending(requests.Join(room=room.room))), quit_action]
        key = [Action("k", "", self._make_key)] if connection.result and connection.welcome and self._settled else []
        if room is None or connection.unseated:
            return [quit_action, *key]
        chat = Action("t", _("chat"), partial(dialogues.chat, self, connection))
        always = [Action("?", _("help"), self.show_help), chat, quit_action]
        if self.game:
            stop = partial(self.confirm, _("Stop your run and keep the score?"), self._sending(requests.Stop()))
            return [*self.move_actions(), Action("x", _("stop"), stop), *always]
        own = []
        if room.phase == "lobby":
            own = self._lobby_actions(room)
        elif connection.result and self._settled:
            own = self._result_actions(room, connection.result)
        elif racer_to_watch(connection):
            label = _("stop watching") if connection.peek else _("watch the last racer")
            own = [Action("w", label, partial(toggle_watching, connection))]
        if room.phase == "running" and room.host == connection.player_id and not room.tournament:
            own.append(Action("y", _("end the race"), self._sending(requests.End())))
        players = Action("v", _("players"), partial(dialogues.choose_player, self, connection))
        return [*own[:3], *always, *own[3:], players, *key]

    def _lobby_actions(self, room: replies.Room) -> list[Action]:
        connection, me = self._connection, self._connection.me
        if me is None or not connection.seated:
            return []
        learn = Action("l", _("learn the game"), self._learn)
        if room.tournament and room.deadline and connection.room_to_play:
            return [Action("enter", _("start"), self._start), learn]
        if room.kind == "tournament":
            return [learn]
        if room.host != me.id:
            label = _("not ready") if me.ready else _("ready")
            return [Action("enter", label, self._sending(requests.Ready(ready=not me.ready))), learn]
        actions = [Action("enter", _("start"), self._start)]
        if room.kind == "casual":
            actions += [
                Action("e", _("settings"), partial(dialogues.configure, self, connection)),
                Action("b", _("bot"), partial(dialogues.add_bot, self, connection)),
                Action("i", _("invite"), partial(self._show, invitation_to(connection, "r", room.room))),
            ]
        if room.challenge and room.retry:
            actions.append(Action("b", _("challenge back"), partial(challenge_back, connection, room.challenge)))
        return [*actions, learn]

    def _learn(self) -> None:
        self._is_new = False
        self.app.push_screen(LessonScreen())

    def _result_actions(self, room: replies.Room, result: replies.Result) -> list[Action]:
        me, actions = self._connection.me, []
        if self._connection.seated and room.kind == "casual":
            actions.append(Action("enter", _("rematch"), self._sending(requests.Rematch())))
        if self._connection.seated and room.kind == "quick":
            actions.append(Action("enter", _("race again"), partial(self._race_again, room)))
        if self._connection.seated and room.challenge:
            actions.append(
                Action("enter", _("challenge back"), partial(challenge_back, self._connection, room.challenge))
            )
        if (step := next_rung(self._connection)) and room.host == self._connection.player_id:
            actions.append(Action("b", _("next bot"), partial(climb, self._connection, step)))
        if result.seed is None:  # the deal is still sealed
            return actions
        if me:
            actions.append(Action("e", _("review"), partial(self._replay, room.race, review=True)))
        if me and me.state == "timed_out":
            actions.append(
                Action("s", _("finish solo"), partial(begin_if_agreed, self, partial(self._finish_solo, room.race)))
            )
        actions.append(Action("w", _("replay"), partial(self._replay, room.race)))
        if me:
            actions.append(Action("y", _("challenge"), partial(self._challenge, room.race)))
        return actions

    async def _make_key(self) -> None:
        dialogue = PageDialogue(self)
        lines = await new_key_lines(self._connection, dialogue.agree)
        self._offers_key = False
        await dialogue.show(lines)

    async def _race_again(self, room: replies.Room) -> None:
        await race_now(self._connection, mode_called(room.mode))
        self.leave()

    def _show(self, invitation: Invitation) -> None:
        self.sheet = invitation_sheet(invitation)

    async def _start(self) -> None:
        try:
            await self._connection.send(requests.Start())
        except Refusal as refusal:
            if refusal.code != Code.NOT_READY:
                raise
            self.confirm(f"{refusal} {_('Start without them?')}", self._sending(requests.Start(force=True)))

    async def _finish_solo(self, race: str) -> None:
        connection = self._connection
        reply = await connection.send(requests.Record(race=race, player=connection.player_id))
        record = Record.from_json(reply.record)
        self.app.push_screen(SoloScreen(Solo.begin(record, bool(connection.result and connection.result.proven))))

    async def _replay(self, race: str, *, review: bool = False) -> None:
        self.app.push_screen(ReplayScreen(await replays_of(self._connection, race), SoloScreen, review=review))

    async def _challenge(self, race: str) -> None:
        self._show(await challenge(self._connection, race))

    def _quit(self) -> None:
        if self._serving and others_here(self._connection):
            self.confirm(
                _("Others are playing on your server. Quitting pauses them until you run this command again."),
                self._leave_room,
            )
        elif self._connection.playing:
            self.confirm(_("Quit? Your seat is kept, but your clock runs on."), self._leave_room)
        else:
            self.do(self._leave_room)

    async def _leave_room(self) -> None:
        connection, room = self._connection, self._connection.room
        frees_seat = room and room.kind == "casual" and room.phase in ("lobby", "finished") and not self._serving
        with suppress(TimeoutError, Refusal):
            await asyncio.wait_for(
                connection.send(requests.Leave()) if frees_seat else connection.flush(), FAREWELL_SECONDS
            )
        if connection.unsent_moves and not connection.failure:
            self.confirm(_("Your last moves have not reached the server. Quit and lose them?"), self.leave)
        else:
            self.leave()
