"""How plain mode carries out a room's offers."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.modes.actions import own_rung
from crescent_cli.options import _, options
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.puzzles.plain import solve_in_lines
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.offers import OFFERS
from crescent_cli.rooms.plain import pastimes
from crescent_cli.rooms.plain.narrator import Narrator
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.plain.replay import print_chart, step_through
from crescent_cli.study.plain.review import print_review
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import say
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BotLevel


class PlainFront:
    def __init__(self, connection: Connection, narrator: Narrator) -> None:
        self.connection, self._narrator = connection, narrator

    async def choose_setting(self, settings: replies.RoomSettings) -> dict[str, object] | None:
        say(OFFERS["configure"].help.render(options.lang))
        return None

    async def choose_level(self) -> BotLevel | None:
        return own_rung(await self.connection.send(requests.Overview()))

    def offer_to_force(self, refusal: Refusal, start: Callable[[], Awaitable[object]]) -> None:
        say(refusal.text.render(options.lang), _("To start without them, type start now."))

    def show_invitation(self, invitation: Invitation) -> None:
        say(*rooms.qr_lines(invitation.url) if invitation.kind == "r" else (), *rooms.invitation_lines(invitation))

    async def look_through(self, run: replies.OwnRun) -> None:
        if room := self.connection.room:
            await self.meanwhile(partial(pastimes.look_through, run, room.settings.target))

    async def practise(self) -> None:
        await self.meanwhile(pastimes.practise)

    async def review(self, replays: list[Replay]) -> None:
        await print_review(replays[0], replays)
        say(_("To try again from any move, run: crescent replay --review"))

    async def solve(self, sitting: Sitting) -> None:
        await self.meanwhile(partial(solve_in_lines, sitting))

    async def replay(self, replays: list[Replay]) -> None:
        await self.meanwhile(partial(step_through, replays, False))

    async def compare(self, replays: list[Replay]) -> None:
        print_chart(replays)

    def show_queue(self) -> None:
        """The narrator has done so."""

    async def give_up_seat(self) -> None:
        self._narrator.is_leaving = True
        if self.connection.welcome:
            await self.connection.send(requests.Leave())
        input_lines().put("quit")

    async def meanwhile(self, pastime: Callable[[], Coroutine[None, None, None]]) -> None:
        """The start of a race ends it, and so does a new result."""
        connection, known = self.connection, self.connection.shown_result

        def is_called_back() -> bool:
            return connection.is_in_open_race or (known is None and connection.shown_result is not None)

        if connection.is_in_open_race:
            raise Refusal(Code.WRONG_PHASE, "Your race is on. Type help to see the commands.")
        jobs = [asyncio.create_task(job) for job in (pastime(), connection.until(is_called_back))]
        try:
            done, _pending = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
        say(_("You are back in the room."))
        self._narrator.repeat_offers()
