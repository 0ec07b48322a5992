"""While the server is not available, both clients hold a round's clock where it stood."""

from crescent_cli.connection.client_state import ClientState
from crescent_shared.protocol.replies import SERVER_MESSAGE
from tests.support.browser import chromium
from tests.traces.scripted_server import frame_of, run_in_blank_page

ROUND = frame_of("tournament", {}) | {"remaining_ms": 70_000, "common_ms": 70_000}
# Each frame is followed by ten seconds.
FRAMES = [ROUND, {"type": "status", "available": False}, {"type": "status", "available": True}]
LEFT_MS = [60_000, 60_000, 50_000]


def test_the_library_holds_the_clock():
    now, left = 0, []
    state = ClientState(lambda: now)
    for frame in FRAMES:
        state.hear(SERVER_MESSAGE.validate_python(frame))
        now += 10
        left.append(state.tournament_common_ms)
    assert left == LEFT_MS


async def test_the_page_holds_the_clock():
    script = """async (frames) => {
        const { ClientState } = await import("/net/client_state.js");
        let now = 0;
        performance.now = () => now;
        const state = new ClientState();
        return frames.map((frame) => {
            state.hear(frame);
            now += 10000;
            return state.remaining("tournament");
        });
    }"""
    async with chromium() as browser:
        assert await run_in_blank_page(browser, script, FRAMES) == LEFT_MS
