// A player's puzzle rating and run: the twin of puzzles/progress.py.
import { LONGEST } from "./chains.js";
import { SHORTEST } from "./puzzle.js";

/** @typedef {Omit<Wire.PuzzleProgress, "type" | "ref">} Progress */

const [FIRST_RATING, LOWEST_RATING, POINTS_A_MOVE] = [1000, 800, 100];
const [PUZZLES_REMEMBERED, DAYS_REMEMBERED] = [200, 7];

/** @type {Progress} */
export const NO_PROGRESS = { rating: FIRST_RATING, run: 0, best_run: 0, solved: 0, tried: 0, recent: [], dailies: [] };

/** @param {Wire.PuzzleTry} one */
export const isClean = ({ solved, wrong, hints }) => Boolean(solved) && !wrong && !hints;

/** The moves of the next puzzle. @param {Progress} progress */
export const levelOf = ({ rating }) =>
  Math.max(SHORTEST, Math.min(LONGEST, SHORTEST + Math.floor((rating - FIRST_RATING) / POINTS_A_MOVE)));

/** @param {Progress} progress @param {string | null} day */
export const dailyIn = (progress, day) => progress.dailies.find((one) => one.day === day);

/** @param {Progress} progress @param {Wire.PuzzleTry} one */
export const hasTried = (progress, one) => progress.recent.includes(one.tag) || Boolean(dailyIn(progress, one.day));

/** Only a first try counts. @param {Progress} before @param {Wire.PuzzleTry} one @returns {Progress} */
export function progressAfter(before, one) {
  const [progress, earlier] = [hasTried(before, one) ? before : rated(before, one), dailyIn(before, one.day)];
  if (one.day === null || (earlier && earlier.solved !== null)) return progress;
  // Another device may not have known of the earlier try. One that was met by its own link first has had a hint.
  const known = earlier ?? { wrong: 0, hints: Number(before.recent.includes(one.tag)) };
  const whole = { ...one, wrong: Math.max(one.wrong, known.wrong), hints: Math.max(one.hints, known.hints) };
  const dailies = [...before.dailies.filter((other) => other !== earlier), whole];
  dailies.sort((a, b) => String(a.day).localeCompare(String(b.day)));
  return { ...progress, dailies: dailies.slice(-DAYS_REMEMBERED) };
}

/** @param {Progress} before @param {Wire.PuzzleTry} one @returns {Progress} */
function rated(before, one) {
  const difficulty = FIRST_RATING + (one.moves - SHORTEST - 1) * POINTS_A_MOVE;
  const expected = 1 / (1 + 10 ** ((difficulty - before.rating) / 400));
  const [step, score] = [Math.max(40, 160 - 6 * before.tried), Number(isClean(one))];
  const run = score ? before.run + 1 : 0;
  return {
    ...before,
    rating: Math.max(LOWEST_RATING, before.rating + Math.trunc(step * (score - expected))),
    run,
    best_run: Math.max(run, before.best_run),
    solved: before.solved + score,
    tried: before.tried + 1,
    recent: [...before.recent, one.tag].slice(-PUZZLES_REMEMBERED),
  };
}
