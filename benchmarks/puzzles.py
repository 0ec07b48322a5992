"""Whether another search confirms each puzzle's length, and how soon a slow phone shows the next puzzle."""

import asyncio
import json
from dataclasses import asdict
from statistics import median
from time import process_time

from benchmarks.page import SLOWDOWN
from benchmarks.tools.measure import header, our_server, percentile, row
from crescent_shared.puzzles.maker import make_puzzle
from crescent_shared.puzzles.progress import Progress
from tests.support.browser import PHONE, Tab, chromium
from tests.support.puzzles import fewest_moves

PUZZLES = {2: 200, 3: 200, 4: 200, 5: 150, 6: 100, 7: 75, 8: 75}
PRESSES, THINKING_SECONDS, REACTION_SECONDS = 10, 3, 0.5
# From the press to the first frame that has been painted with the new cards.
TIME_NEXT = """() => new Promise((done) => {
    const shown = () => document.querySelector("main:has([data-place])")?.dataset.puzzle;
    const [old, began] = [shown(), performance.now()];
    document.querySelector("footer .main").click();
    const look = () => requestAnimationFrame(() => scheduler.postTask(
        () => (shown() && shown() !== old ? done(performance.now() - began) : look()), { priority: "user-blocking" }));
    look();
})"""


def confirm_lengths():
    header("Moves", "Puzzles", "Confirmed", "With one solution", "Python makes one in, median ms", "Worst")
    for moves, count in PUZZLES.items():
        confirmed, unique, seconds = 0, 0, []
        for number in range(count):
            began = process_time()
            puzzle = make_puzzle(f"{moves} {number}", moves)
            seconds.append(process_time() - began)
            confirmed += fewest_moves(puzzle.position.to_json(), puzzle.rules.to_json()) == moves
            unique += puzzle.chains.line_count == 1
        row(moves, count, confirmed, f"{unique / count:.0%}", 1000 * median(seconds), 1000 * max(seconds))


async def time_next(browser, server, level):
    """The rating is put back after each puzzle, which is given up."""
    tab, times = await Tab.new(browser, server.url, PHONE), []
    kept = json.dumps({"progress": asdict(Progress(rating=850 + 100 * level)), "unsent": []})
    keep = "(kept) => localStorage.setItem('crescent:puzzles ', kept)"
    await (await tab.open("/rules")).page.evaluate(keep, kept)
    await tab.devtools("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
    await tab.open("/puzzle")
    for _ in range(PRESSES):
        await asyncio.sleep(THINKING_SECONDS)
        await tab.press("Give up")
        await tab.see("Next puzzle")
        await tab.page.evaluate(keep, kept)
        await asyncio.sleep(REACTION_SECONDS)
        times.append(await tab.page.evaluate(TIME_NEXT))
    await tab.page.context.close()
    row(level, len(times), percentile(times, 0.5), max(times))


async def run(folder):
    with our_server(folder, "SQLite", "--pool-size", 0) as server:
        async with chromium() as browser:
            header("Level", "Presses", "Press to paint, p50 ms", "Worst")
            for level in (2, 5, 8):
                await time_next(browser, server, level)
    confirm_lengths()
