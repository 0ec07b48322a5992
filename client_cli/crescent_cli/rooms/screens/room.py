"""A room on the screen, from its lobby to its result."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import KNOWS_THE_GAME, is_newcomer, note_not_new
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.choices import begin_if_agreed
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.options import _, options
from crescent_cli.players.actions.account import is_time_to_offer_key, new_key_lines
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import about_room, note_result_seen, occasion_of
from crescent_cli.rooms.actions.move_keeper import count_missed_moves
from crescent_cli.rooms.actions.offers import OFFERS, Offer, on_offer
from crescent_cli.rooms.actions.own_server import others_here
from crescent_cli.rooms.actions.peek import has_open_boards, keep_showing_boards, open_board_words, watched_position
from crescent_cli.rooms.actions.rivals import Alerts
from crescent_cli.rooms.screens import dialogues, panels
from crescent_cli.rooms.screens.front import ScreenFront
from crescent_cli.rooms.screens.rivals import draw_rivals
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_cli.table.screens.board_view import BoardView
from crescent_cli.table.screens.game_page import GamePage
from crescent_cli.tournaments.screens.organiser import is_busy_organising, tools_on
from crescent_cli.tournaments.text import tournaments
from crescent_cli.ui.actions.notices import notices
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.dialogue import PageDialogue
from crescent_cli.ui.screens.footer import Action, key_lines
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.text.layout import shortened
from crescent_cli.ui.text.times import span
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

FAREWELL_SECONDS = 3
# After a run ends, keys that were meant as moves must not start something else.
SETTLE_SECONDS = 1
ALERT_SECONDS = 4


class RoomScreen(GamePage):
    def __init__(self, connection: Connection, *, serving: bool = False) -> None:
        super().__init__()
        self._connection, self._serving = connection, serving
        self._front = ScreenFront(self, connection, partial(self._quit, frees_seat=True))
        self._race = self._stage = self._headline = self._seen_race = ""
        self._announcement = connection.tournament.announcement_number if connection.tournament else 0
        self._news: list[str] = []
        self._news_shown = ""
        self._settled_at = 0.0
        self._is_due_in_front = False
        self._alerts, self._alert, self._alert_until = Alerts(connection), "", 0.0
        self._is_new = is_newcomer()
        self._occasion: object = None
        self._about: list[str] = []
        self._offers_key = False

    def on_mount(self) -> None:
        self.listen(self._connection.listeners, self._heard)
        if self._connection.tournament is None or self._connection.watches_rounds:
            self.hear_of_rounds()
        self.set_interval(0.25, self._keep_up)
        self.do(partial(keep_showing_boards, self._connection))
        self.do(self._count_missed_moves)
        self._heard(None)

    async def _count_missed_moves(self) -> None:
        await count_missed_moves(self._connection)
        self._heard(None)

    @property
    def game(self) -> Game | None:
        return self._connection.game if self._connection.playing else None

    def play(self, move: str) -> None:
        self._connection.play(move)

    def dead_end_advice(self) -> str:
        return _("x stops and keeps your score.")

    def _heard(self, message: replies.Reply | None) -> None:
        connection, room = self._connection, self._connection.room
        if room:
            self._follow_stage(room)
        if event := connection.tournament:
            self.note_situation((tournaments.situation(event), room and room.paused))
            self._tell_news(event)
        if room and self._headline != room.you.headline:
            self._headline = room.you.headline
            if self._headline and self._stage == "racing" and not room.paused:
                self._sound(self._headline)
        if (occasion := occasion_of(connection)) != self._occasion:
            self._occasion, self._about = occasion, []
            self._offers_key = is_time_to_offer_key(connection)
            self.do(self._ask_about_room)
        if isinstance(message, replies.Refused):
            self.tell(message.message, "bad")
        elif isinstance(message, replies.Chat) and room and room.phase == "running":
            self.tell(f"{message.player.name}: {message.text}")
        elif isinstance(message, replies.ChatKept):
            self.tell("")  # it may be a line that has gone
        elif isinstance(message, replies.Ack):
            self.release_held()
        if missed := connection.missed:
            connection.missed = None
            notices.post("missed", rooms.missed_words(missed.moves, missed.why), object())
        self._keep_up()
        self.redraw()

    def _follow_stage(self, room: replies.Room) -> None:
        before, stage = self._stage, room.you.stage
        if stage == before and (room.race == self._race or stage == "result"):
            return
        self._race, self._stage, self.notice = room.race, stage, ""
        self._is_due_in_front = stage in ("countdown", "racing")
        self.keys.reset()
        if before == "racing":
            self._settled_at = monotonic() + SETTLE_SECONDS
        if (before, stage) == ("waiting", "result") and isinstance(page := self.app.screen, Page) and page is not self:
            page.note_call(_("The result is in. Press q to see it."))
        elif (before, stage) == ("waiting", "result"):
            self.call_player(_("The result is in"))
        elif stage == "countdown":
            self.call_player(_("The race is starting"))
        elif rooms.is_check_in(room):
            self.call_player(_("Your round is open"))

    def _keep_up(self) -> None:
        """With what no message brings: the clock, and which screen is in front."""
        if self._is_due_in_front and not is_busy_organising(self, self._connection):
            self._is_due_in_front = False
            self.close_sheet()
            if not self.is_active:
                self.pop_until_active()
        if alerts := self._alerts.fresh():
            self._sound(" ".join(alerts))
        result = self._connection.shown_result
        if result and result.race != self._seen_race and self.is_active and not self.sheet:
            self._seen_race = result.race
            self.do(partial(note_result_seen, self._connection))
            own = self._connection.player_id
            if self._is_new and any(row.id == own and row.home >= KNOWS_THE_GAME for row in result.standings):
                self._is_new = False
                note_not_new()

    def _sound(self, alert: str) -> None:
        """It stays for a moment, whatever keys are pressed."""
        self._alert, self._alert_until, self.notice = alert, monotonic() + ALERT_SECONDS, ""
        self.app.bell()

    @property
    def _is_alerting(self) -> bool:
        return self.game is not None and monotonic() < self._alert_until

    def _tell_news(self, event: replies.Tournament) -> None:
        if event.announcement_number != self._announcement:
            self._announcement = event.announcement_number
            self._post(tournaments.announcement_lines(event))
        if event.you.news != self._news:
            notices.withdraw(self._news_shown)
            self._news, self._news_shown = event.you.news, self._post(event.you.news[::-1])

    def _post(self, sentences: list[str]) -> str:
        """The latest takes the place of any other from the organiser, and Tab shows them all."""
        if not sentences:
            return ""
        notices.post("organiser", text := self._in_brief(sentences), object())
        self.app.bell()
        return text

    def _in_brief(self, sentences: list[str]) -> str:
        """What fits the two rows that a notice always has."""
        text, width, more = " ".join(sentences), self.app.size.width - 2, _("Tab shows all of it.")
        first, *rest = wrapped(text, width)
        return text if len(rest) < 2 else f"{first} {shortened(' '.join(rest), width - len(more) - 1)} {more}"

    async def _ask_about_room(self) -> None:
        occasion = self._occasion
        if OFFERS["add_bot"] in on_offer(self._connection):
            # For the ladder. Asked only once its key is pressed, the next key would come first.
            await self._connection.send(requests.Overview(follow=True))
        if occasion and (lines := await about_room(self._connection)) and occasion == self._occasion:
            self._about = lines

    def draw(self, canvas: Canvas) -> None:
        connection, room = self._connection, self._connection.room
        if room is None:
            return
        panels.header(canvas, connection, room)
        if game := self.game:
            self.draw_table(canvas, draw_rivals(canvas, connection, room), game)
        elif result := connection.shown_result:
            offer = [_("So that you never lose your name, press k for a recovery key.")] if self._offers_key else []
            panels.result(canvas, connection, room, result, [*offer, *self._about])
        elif connection.unseated:
            return
        elif position := watched_position(connection):
            BoardView(canvas, draw_rivals(canvas, connection, room)).draw(position)
        elif room.you.stage == "lobby":
            panels.lobby(canvas, connection, room, self._about)
        elif room.you.stage == "countdown":
            panels.countdown(canvas, connection, room)
        else:
            panels.progress(canvas, connection, room)

    def rows_of_keys(self) -> int:
        return 1 if self.game or watched_position(self._connection) else 2

    def lasting_notice(self) -> str:
        connection = self._connection
        is_paused = connection.room and connection.room.paused and not connection.unseated
        return _("The race is paused. Press ! to resume it.") if is_paused and connection.organises else ""

    def advises_on_a_move(self) -> bool:
        return self._is_alerting or super().advises_on_a_move()

    def standing_notice(self) -> tuple[str, str]:
        connection, room, event = self._connection, self._connection.room, self._connection.tournament
        if trouble := self._trouble() or self.lasting_notice():
            return trouble, "bad"
        if room and self.game:
            return self._notice_in_race(room.you)
        if room and (peek := connection.peek) and watched_position(connection):
            if peek.racer:
                return open_board_words(peek, peek.racer), "good"
            name = next((row.name for row in room.players if row.id == peek.player), "")
            return _("{name} is playing, and is shown that you watch.", name=name), ""
        if self._is_new and self._stage == "lobby" and connection.seated and not (event and event.announcement):
            return _("New to Crescent? Press l to learn it while you wait."), "good"
        if event:
            left = connection.tournament_common_ms
            time = [] if left is None else [_("{time} left", time=span(left)) + "."]
            onward = [_("There is a next edition: press q, then e.")] if event.next_edition else []
            return self._in_brief([*time, *onward, *event.you.notices, *tournaments.announcement_lines(event)]), ""
        return "", ""

    def show_error(self, error: Refusal | OSError) -> None:
        if error is not self._connection.failure:  # the standing notice has that, with the way on
            super().show_error(error)

    def _trouble(self) -> str:
        connection = self._connection
        if connection.failure:
            return rooms.failure_words(connection.failure)
        if connection.unseated == "kicked" and connection.tournament and connection.tournament.you.notices:
            return self._in_brief(connection.tournament.you.notices)
        if connection.unseated == "replaced" and connection.unsent_moves:
            return f"{rooms.unseated_words('replaced')} {rooms.held_words(connection.unsent_moves)}"
        if day := rooms.lapsed_day(connection.room, connection.unseated):
            return _("The lobby for the deal of {day} has closed. Press Enter for today's deal.", day=day)
        return rooms.unseated_words(connection.unseated) if connection.unseated else ""

    def _notice_in_race(self, you: replies.You) -> tuple[str, str]:
        advice = super().standing_notice()
        if self._is_alerting and not (advice[1] == "title" and advice[0]):  # a question must stay in view
            return self._alert, "alarm"
        if any(advice):
            return advice
        if not self._connection.online:
            return rooms.lost_line_words(self._connection.remaining_ms), "bad"
        told = [sentence for sentence in (you.headline, *you.notes) if sentence]
        while len(told) > 1 and len(wrapped(" ".join(told), self.app.size.width - 2)) > 1:
            told.pop()  # a second row would cover the keys, and Tab shows them all
        return " ".join(told), "good" if you.headline else ""

    def actions(self) -> list[Action]:
        """A tournament's keys are no letters, since those are piles."""
        connection, room, event = self._connection, self._connection.room, self._connection.tournament
        is_settled = self.game is not None or monotonic() >= self._settled_at
        actions = [*self._offered(), *self._own_actions()] if is_settled else []
        if connection.organises:
            actions.append(Action("!", _("organise"), tools_on(self, connection).open))
        actions += self.move_actions()
        if room and not connection.unseated:
            actions.append(Action("?", _("help"), self._help))
            actions.append(Action("t", _("chat"), partial(dialogues.chat, self, self._connection, self._front)))
        actions.append(Action("q", _("quit"), self._quit))
        told = [*filter(None, [room.you.headline]), *room.you.notes] if room and self.game else []
        if messages := [*(tournaments.notices(event) if event else ()), *(told if len(told) > 1 else ())]:
            actions.append(Action("tab", _("messages"), partial(self._show_messages, messages)))
        if room and not (self.game or connection.unseated):
            actions.append(Action("v", _("players"), partial(dialogues.choose_player, self, connection)))
        return actions

    def _offered(self) -> list[Action]:
        offers = on_offer(self._connection)
        actions = [self._action(offer) for offer in offers]
        if self._stage == "result" and offers[:1] == [OFFERS["race_again"]]:
            actions.append(actions[0]._replace(key="enter", label=""))  # Enter always leads on to another race
        return actions

    def _action(self, offer: Offer) -> Action:
        run: Callable[[], object] = partial(offer.run, self._front, "")
        if offer.question:
            run = partial(self.confirm, offer.question.render(options.lang), run)
        is_watching = offer is OFFERS["peek"] and self._connection.peek
        return Action(offer.key, _("stop watching") if is_watching else offer.label.render(options.lang), run)

    def _own_actions(self) -> list[Action]:
        """Those that the server knows nothing of."""
        connection, room, result = self._connection, self._connection.room, self._connection.shown_result
        if room and connection.unseated == "replaced" and not connection.failure:
            return [Action("enter", _("play here"), partial(connection.send, requests.Join(room=room.room)))]
        if rooms.lapsed_day(room, connection.unseated):
            return [Action("enter", _("today's deal"), partial(connection.send, requests.Daily()))]
        if has_open_boards(connection):
            return [Action("w", _("choose a board"), partial(dialogues.choose_board, self, connection))]
        if self._stage == "lobby" and connection.seated and not connection.unseated:
            return [Action("l", _("learn the game"), self._learn)]
        if result is None or connection.welcome is None:
            return []
        was_cut_off = any(row.id == connection.player_id and row.state == "timed_out" for row in result.standings)
        solo = Action("s", _("finish solo"), partial(begin_if_agreed, self, partial(self._finish_solo, result)))
        return [*([solo] if was_cut_off and result.seed is not None else []), Action("k", "", self._make_key)]

    async def _show_messages(self, messages: list[str]) -> None:
        notices.post("organiser", "")
        await PageDialogue(self).show(messages)

    def _help(self) -> None:
        """Away from the table, the keys come first: the footer may have no room for them all."""
        self.show_help()
        if self.sheet and not self.game:
            self.sheet.title, self.sheet.lines = _("Keys"), [*key_lines(self.actions()), "", *self.sheet.lines]

    def _learn(self) -> None:
        self._is_new = False
        self.app.push_screen(LessonScreen())

    async def _make_key(self) -> None:
        dialogue = PageDialogue(self)
        lines = await new_key_lines(self._connection, dialogue.agree)
        self._offers_key = False
        await dialogue.show(lines)

    async def _finish_solo(self, result: replies.Result) -> None:
        reply = await self._connection.send(requests.Record(race=result.race, player=self._connection.player_id))
        self.app.push_screen(SoloScreen(Solo.begin(Record.from_json(reply.record), result.proven)))

    def _quit(self, *, frees_seat: bool = False) -> None:
        """Between races, a seat is given up anyway, unless the room is to be served again."""
        is_between_races = self._stage in ("lobby", "result") and OFFERS["leave"] in on_offer(self._connection)
        go = partial(self._leave_room, frees_seat or (is_between_races and not self._serving))
        if self._serving and others_here(self._connection):
            self.confirm(
                _("Others are playing on your server. Quitting pauses them until you run this command again."), go
            )
        elif self._connection.playing:
            self.confirm(_("Quit? Your seat is kept, but your clock runs on."), go)
        else:
            self.do(go)

    async def _leave_room(self, frees_seat: bool) -> None:
        connection = self._connection
        if connection.unsent_moves:
            self.tell(_("Sending your moves…"))
        with suppress(TimeoutError, Refusal):
            await asyncio.wait_for(
                connection.send(requests.Leave()) if frees_seat else connection.flush(), FAREWELL_SECONDS
            )
        if connection.unsent_moves and not connection.failure:
            self.confirm(
                _("Your last moves are not sent yet, and count only if you join again in time. Quit?"), self.leave
            )
        else:
            self.leave()
