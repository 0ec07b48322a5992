"""One evening, played through each of the three clients. All must show the same offers and words at every step."""

from contextlib import asynccontextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.rooms.actions.offers import OFFERS
from tests.client_cli.fronts import in_plain, on_screen
from tests.support.lines import SEED, known_win, line_to
from tests.support.programs import eventually
from tests.support.terminal import keystrokes

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("home")]
AFTER_A_RACE = "rematch review chains replay challenge leave"
_SHOWN = """([offers, outcome]) => {
    const shown = [...document.querySelectorAll("[data-offer]")].map((control) => control.dataset.offer);
    const told = document.querySelector("[data-stage]")?.dataset.outcome ?? null;
    return shown.sort().join() === offers.join() && told === outcome;
}"""


class InBrowser:
    def __init__(self, tab):
        self._tab, self.see = tab, tab.see

    async def shows(self, offers, outcome):
        await self._tab.page.wait_for_function(_SHOWN, arg=[sorted(offers), outcome])

    async def take(self, offer):
        await self._tab.page.locator(f"[data-offer={offer}]").click()
        if offer == "stop":
            await self._tab.press("Stop")

    async def play(self, moves):
        await self._tab.page.keyboard.type(keystrokes(moves))


class InTerminal:
    def __init__(self, front, connection):
        self._front, self._connection, self.see, self.take = front, connection, front.see, front.take

    async def shows(self, offers, outcome):
        await eventually(lambda: self._offers(offers) and self._connection.room.you.outcome == outcome)


class OnScreen(InTerminal):
    def _offers(self, offers):
        shown = {(action.key, action.label) for action in self._front.driver.app.screen.actions()}
        return {name for name, one in OFFERS.items() if (one.key, one.label.render()) in shown} == set(offers)

    async def play(self, moves):
        await self._front.driver.type(keystrokes(moves))


class InPlain(InTerminal):
    def _offers(self, offers):
        lines = [line for line in self._front.text.splitlines() if line.startswith("Type ") and "help" not in line]
        latest = lines[-1].removesuffix(" to end your run.") if lines else ""
        words = latest.replace(",", "").replace(" or ", " ").rstrip(".").split()[1:]
        return words == [OFFERS[name].word for name in offers]

    async def play(self, moves):
        for move in moves:
            self._front.type(move)


@pytest.fixture(params=["browser", "screen", "plain"])
def coming_to(request, server, new_tab, capsys):
    @asynccontextmanager
    async def come(code, player):
        if request.param == "browser":
            yield InBrowser(await (await new_tab(player=player)).open(f"/r/{code}"))
            return
        async with Connection(server.url, token=player.token) as connection:
            await connection.request("join", room=code)
            is_plain = request.param == "plain"
            async with in_plain(connection, capsys) if is_plain else on_screen(connection) as front:
                yield (InPlain if is_plain else OnScreen)(front, connection)

    return come


async def test_an_evening_with_a_friend(coming_to, new_peer, own):
    guest, host = await new_peer(own("Ann")), await new_peer(own("Bob"))
    code = (await host.ok("create", settings={"countdown": 0, "seed": SEED, "grace": 60}))["room"]

    async def start(**fields):
        await host.ok("start", **fields)
        await host.board()

    async with coming_to(code, guest) as ann:

        async def step(words, offers, outcome=None):
            await ann.see(words)
            await ann.shows(offers.split(), outcome)

        await step("Say when you are ready.", "ready invite leave")
        await ann.see("Not ranked: the deal was chosen, or seen before.")
        await ann.take("ready")
        await step("Waiting for the host to start.", "unready invite leave")

        await start()
        await host.play(known_win()[:1])
        await host.ok("stop")
        await step("Only you are still playing. 2 cards home would win.", "stop")
        await ann.play(known_win()[:2])
        await step("You have won. Finish now, or play on.", "finish", "won")
        await ann.take("finish")
        await step("You won", AFTER_A_RACE, "won")

        await host.ok("rematch", ready=True)
        await step("Ready for a rematch:", AFTER_A_RACE, "won")
        await ann.take("rematch")
        await step("Waiting for the host to start.", "unready invite leave")
        await start()
        await ann.take("stop")
        await step("0 cards home", "peek own_run practise leave")
        await host.play(line_to(host.game, 1))
        await step("has done better.", "peek own_run practise leave", "lost")
        await host.ok("stop")
        await step("Not ranked: fewer than two players made a move.", "rematch review replay challenge leave", "lost")

        await host.ok("rematch")
        await start(force=True)
        await step("This race began without you.", "leave")
        await host.ok("leave")
        await step("No card came home", "rematch replay leave")
        await ann.take("rematch")
        await step("Invite a friend, or start alone.", "start configure add_bot invite leave")
