"""What goes on over the wire, for tabs to take part in."""

from typing import NamedTuple

from tests.support.browser import Tab
from tests.support.lines import line_to
from tests.support.wire import Peer


async def offers(tab):
    return await tab.page.locator("[data-offer]").evaluate_all("all => all.map(control => control.dataset.offer)")


async def is_in_view(locator):
    box = await locator.bounding_box()
    return 0 <= box["y"] <= locator.page.viewport_size["height"] - box["height"]


class Duel(NamedTuple):
    tab: Tab
    player: Peer  # the tab's player, whose seat it has taken
    rival: Peer
    code: str

    @property
    def path(self):
        return f"/r/{self.code}"

    async def stored(self, **figures):
        """Waits until the rival is told that the tab's player has these."""
        wanted = (figures | {"id": self.player.id}).items()
        await self.rival.next(where=lambda frame: any(wanted <= row.items() for row in frame.get("players", [])))

    async def finish(self):
        await self.tab.stop_run()  # first, or the race may be decided, and the button another
        await self.rival.ok("stop")
        await self.tab.page.locator(".chart").wait_for()


class Cup:
    """A knockout."""

    def __init__(self, boss, code, new_player):
        self.boss, self.code, self.path, self._new_player = boss, code, f"/t/{code}", new_player

    async def act(self, name, **fields):
        return await self.boss.ok(f"tournament_{name}", tournament=self.code, **fields)

    async def enter(self, *names):
        players = [await self._new_player(name) for name in names]
        for player in players:
            await player.ok("tournament_join", tournament=self.code)
        return players

    async def check_in(self, player, round):
        room = (await player.next("tournament", lambda event: event["room"], round=round))["room"]
        await player.ok("join", room=room)
        await player.ok("ready", ready=True)

    async def play_match(self, winner, loser, round):
        for player in (winner, loser):
            await self.check_in(player, round)
        for player, home in ((winner, 2), (loser, 1)):
            await player.board()
            await player.play(line_to(player.game, home))
            await player.ok("stop")
