"""Each client behind the few calls that a trace makes. A call gives "ok", or the code of its refusal."""

from contextlib import AsyncExitStack

from crescent_cli.connection import Connection, Refusal
from crescent_shared.protocol.replies import SERVER_MESSAGE

NAME = "Ann"


async def _outcome(awaitable):
    try:
        await awaitable
    except Refusal as refusal:
        return refusal.code
    return "ok"


class PythonClient:
    """Through what docs/bots.md documents, and the missed moves that the terminal tells of."""

    cannot_show = frozenset({"unseated"})

    @staticmethod
    def spelt_out(frame):
        return frame

    def __init__(self, url):
        self._connection, self._stack = Connection(url, name=NAME), AsyncExitStack()

    async def sign_in(self):
        return await _outcome(self._stack.enter_async_context(self._connection))

    async def request(self, type, fields):
        return await _outcome(self._connection.request(type, **fields))

    async def play(self, move):
        self._connection.play(move)

    async def state(self):
        connection = self._connection
        room, game, result, tournament = connection.room, connection.game, connection.result, connection.tournament
        return {
            "online": connection.online,
            "playing": connection.playing,
            "race": room and room.race,
            "piles": game and [pile for pile in game.position.to_json()["piles"] if pile],
            "result": result and result.race,
            "round": tournament and tournament.round,
            "chat": [line.text for line in connection.chat],
            "missed": connection.missed and [connection.missed.moves, connection.missed.why],
        }

    async def aclose(self):
        await self._stack.aclose()


class PageClient:
    """The page's js/net modules, in an empty page."""

    cannot_show = frozenset()

    @staticmethod
    def spelt_out(frame):
        """A trace leaves defaults out. A real server sends them, and the page relies on that."""
        if frame["type"] == "hologram":
            return frame
        return frame | SERVER_MESSAGE.validate_python(frame).model_dump(mode="json")

    def __init__(self, page):
        self._page = page

    @classmethod
    async def open(cls, page, url):
        await page.goto(f"{url}/blank")
        await page.evaluate("""async () => {
            const { Connection } = await import("/net/connection.js");
            window.uncaught = [];
            addEventListener("error", (event) => uncaught.push(event.message));
            addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));
            window.net = new Connection();
            window.outcome = (promise) => promise.then(() => "ok", (error) => error.code ?? String(error));
        }""")
        return cls(page)

    async def sign_in(self):
        return await self._page.evaluate("(name) => outcome(net.signIn({ name, nonce: 'random' }))", NAME)

    async def request(self, type, fields):
        return await self._page.evaluate("([type, fields]) => outcome(net.request(type, fields))", [type, fields])

    async def play(self, move):
        await self._page.evaluate("(move) => net.play(move)", move)

    async def state(self):
        return await self._page.evaluate("""() => ({
            online: net.online,
            playing: Boolean(net.game),
            race: net.room?.race ?? null,
            piles: net.run?.game.piles.map((pile) => pile.join(" ")).filter(Boolean) ?? null,
            result: net.result?.race ?? null,
            round: net.tournament?.round ?? null,
            chat: net.chat.map(({ text }) => text),
            unseated: net.unseated,
            missed: net.missed && [net.missed.count, net.missed.why],
        })""")

    async def uncaught_errors(self):
        return await self._page.evaluate("uncaught")

    async def aclose(self):
        await self._page.evaluate("localStorage.clear()")
        await self._page.reload()
