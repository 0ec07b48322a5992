"""How the screen carries out a room's offers."""

from collections.abc import Awaitable, Callable

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.local.preferences import LADDER
from crescent_cli.modes.actions import own_rung
from crescent_cli.modes.screens.choices import choose_setting
from crescent_cli.modes.screens.solo import SoloScreen, practise_meanwhile
from crescent_cli.options import _, options
from crescent_cli.puzzles.actions.sitting import Sitting
from crescent_cli.puzzles.screens import solve_on_screen
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.screens.own_run import OwnRunScreen
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.given_names import LEVELS
from crescent_shared.protocol.vocabulary import BotLevel


def invitation_sheet(invitation: Invitation) -> Sheet:
    return Sheet("", rooms.invitation_lines(invitation), picture=rooms.qr_lines(invitation.url))


class ScreenFront:
    def __init__(self, page: Page, connection: Connection, give_up_seat: Callable[[], None]) -> None:
        self._page, self.connection, self._give_up_seat = page, connection, give_up_seat

    async def choose_setting(self, settings: replies.RoomSettings) -> dict[str, object] | None:
        return await choose_setting(self._page, settings)

    async def choose_level(self) -> BotLevel | None:
        levels = [(LEVELS[level].render(options.lang), level) for level in LADDER]
        return await self._page.choose(_("Add a bot"), levels, LADDER.index(own_rung(self.connection.overview)))

    def offer_to_force(self, refusal: Refusal, start: Callable[[], Awaitable[object]]) -> None:
        self._page.confirm(f"{refusal.text.render(options.lang)} {_('Start without them?')}", start)

    def show_invitation(self, invitation: Invitation) -> None:
        self._page.sheet = invitation_sheet(invitation)

    async def look_through(self, run: replies.OwnRun) -> None:
        self._page.app.push_screen(OwnRunScreen(run))

    async def practise(self) -> None:
        await practise_meanwhile(self._page)

    async def review(self, replays: list[Replay]) -> None:
        self._page.app.push_screen(ReplayScreen(replays, SoloScreen, review=True))

    async def solve(self, sitting: Sitting) -> None:
        await solve_on_screen(self._page, sitting)

    async def replay(self, replays: list[Replay]) -> None:
        self._page.app.push_screen(ReplayScreen(replays, SoloScreen))

    compare = replay  # which opens on the chart of all the runs

    def show_queue(self) -> None:
        """It is the screen under this one, and has closed this one if a rival was there at once."""
        if self._page.is_active:
            self._page.leave()

    async def give_up_seat(self) -> None:
        self._give_up_seat()
