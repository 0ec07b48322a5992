"""Waiting in the queue of Race now. It stays under each race, to look for the next."""

from functools import partial
from math import ceil

from crescent_cli.connection import Connection
from crescent_cli.home.text import crowd_words
from crescent_cli.modes.actions import race_now, wait_for_person, waiting_words
from crescent_cli.modes.screens.solo import practise_meanwhile
from crescent_cli.options import _
from crescent_cli.rooms.screens.panels import connection_words
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.rooms.text import failure_words
from crescent_cli.ui.screens.canvas import Canvas, wrapped
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_shared.protocol import replies, requests


class WaitingScreen(Page):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self._racing_in: str | None = None

    def on_mount(self) -> None:
        self.listen(self._connection.listeners, self._heard)
        self.set_interval(0.25, self.redraw)
        self.do(partial(self._connection.send, requests.Overview(follow=True)))
        self._heard(None)

    def _heard(self, _message: replies.Reply | None) -> None:
        connection = self._connection
        is_on = connection.is_in_open_race or not (connection.queued or self._racing_in)
        if connection.room and is_on and connection.room.room != self._racing_in:
            self._racing_in = connection.room.room
            self.run_worker(self._race())

    async def _race(self) -> None:
        while not self.is_active:  # a practice, which is saved
            await self.app.pop_screen()
        code = self._racing_in
        await self.app.push_screen_wait(RoomScreen(self._connection))
        if not self._connection.queued and self._racing_in == code:
            self.leave()

    def draw(self, canvas: Canvas) -> None:
        middle, left_ms = canvas.height // 2 - 4, self._connection.queue_remaining_ms
        canvas.fill(0, 1, canvas.width, canvas.height - 3, "felt")
        canvas.put(1, 0, _("Race now"), "title")
        state, role = connection_words(self._connection)
        canvas.put(canvas.width - len(state) - 1, 0, state, role)
        if failure := self._connection.failure:
            words, left_ms = failure_words(failure), None
        else:
            words = waiting_words(self._connection) or _("You are no longer waiting.")
        for y, line in enumerate(wrapped(words, canvas.width - 8), middle):
            canvas.centre(y, line, "letter")
        if left_ms is not None:
            canvas.centre(middle + 3, f"   {ceil(left_ms / 1000)}   ", "picked")
        if not failure and (overview := self._connection.overview):
            canvas.centre(middle + 5, crowd_words(overview), "felt")

    def actions(self) -> list[Action]:
        connection, queued = self._connection, self._connection.queued
        if connection.failure:
            return [Action("q", _("quit"), self.leave)]
        if queued is None:
            return [Action("enter", _("look again"), partial(race_now, connection)), Action("q", _("quit"), self.leave)]
        choice = Action("p", _("wait for a person"), partial(wait_for_person, connection))
        if queued.remaining_ms is None:
            choice = Action("enter", _("race a ghost or a bot"), partial(race_now, connection, None, 0))
        return [choice, Action("s", _("practise meanwhile"), self._practise), Action("q", _("quit"), self.leave)]

    async def _practise(self) -> None:
        await wait_for_person(self._connection)
        await practise_meanwhile(self)
