// The next puzzles are made while the player thinks, and kept for the next visit.
import { forget, recall, recallJson, remember, rememberJson } from "../basics/storage.js";
import { sleep } from "../basics/timing.js";
import { randomText } from "../net/connection.js";
import { LONGEST } from "./chains.js";
import { Chance } from "./chance.js";
import { puzzlesInAGame } from "./maker.js";
import { codeOf, puzzleCalled, SHORTEST } from "./puzzle.js";

const SLICE_MS = 6;

/** A code for each number of moves. @returns {Record<number, string | undefined>} */
const stock = () => recallJson("puzzle stock") ?? {};
/** @type {number[]} */
let wanted = [];
let isFilling = false;

/** @template T @param {Generator<void, T>} work @returns {Promise<T>} */
export async function inSlices(work) {
  for (;;) {
    for (const began = performance.now(); performance.now() - began < SLICE_MS; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
    await sleep(0);
  }
}

/** One puzzle from a game, since two would look alike: that of the most moves, which is the rarest. */
async function playOneGame() {
  const chance = new Chance(randomText());
  const found = await inSlices(puzzlesInAGame(chance));
  const ready = stock();
  const moves = Math.max(
    ...found.map(({ chains }) => chains.length).filter((length) => !ready[length] && length <= Math.max(...wanted)),
  );
  const among = found.filter(({ chains }) => chains.length === moves);
  if (among.length) rememberJson("puzzle stock", { ...ready, [moves]: codeOf(chance.choice(among)) });
}

/** A try seldom moves the level by more than one. @param {number} level */
export async function stockUpAround(level) {
  wanted = [level - 1, level, level + 1].filter((moves) => moves >= SHORTEST && moves <= LONGEST);
  if (isFilling) return;
  isFilling = true;
  while (wanted.some((moves) => !stock()[moves])) {
    await sleep(0);
    await playOneGame();
  }
  isFilling = false;
}

/** The one that was left unfinished, or else the nearest to that level that is ready. @param {number} level */
export async function takePuzzle(level) {
  while (!recall("puzzle")) {
    const ready = stock();
    const lengths = Object.keys(ready).map(Number);
    const [nearest] = lengths.sort((a, b) => Math.abs(a - level) - Math.abs(b - level));
    if (nearest) {
      remember("puzzle", ready[nearest] ?? "");
      rememberJson("puzzle stock", { ...ready, [nearest]: undefined });
    } else {
      wanted = [level];
      await playOneGame();
    }
  }
  try {
    return puzzleCalled(recall("puzzle") ?? "");
  } catch (error) {
    forget("puzzle"); // it is damaged, and must not stand in the way of the next
    throw error;
  }
}

/** @param {string} code */
export const noteFinished = (code) => recall("puzzle") === code && forget("puzzle");
