// Making puzzles: the twin of puzzles/maker.py. It yields after each search, so that taps are not held up.
import { PRESETS } from "../generated/protocol.js";
import { cardMoves, LETTERS, moveName, nextCard, positionAfter, shortestChains, topsOf } from "./chains.js";
import { Chance } from "./chance.js";
import { SHORTEST } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

const RULES = PRESETS.standard;
const RESHUFFLES = 3;
const BUDGET = 500;
const DAILY_MOVES = 5;
const FIRST_CARDS = [0, 13, 26, 39, 12, 25, 38, 51].map((card) => LETTERS[card]).join("");
const PACK = [...LETTERS, ...[...LETTERS].filter((letter) => !FIRST_CARDS.includes(letter))];

/** @param {string} day @returns {Generator<void, Puzzle>} */
export function* dailyPuzzle(day) {
  const chance = new Chance(day);
  for (;;) {
    const found = (yield* puzzlesInAGame(chance)).filter(({ chains }) => chains.length === DAILY_MOVES);
    if (found.length) return chance.choice(found);
  }
}

/** @param {Chance} chance @returns {Generator<void, Puzzle[]>} */
export function* puzzlesInAGame(chance) {
  const [pack, found] = [[...PACK], /** @type {Puzzle[]} */ ([])];
  const cards = PACK.map(() => pack.splice(chance.below(pack.length), 1)).join("");
  let position = cards.replace(/.{6}/g, "$&-") + FIRST_CARDS;
  for (let reshuffles = 0; reshuffles <= RESHUFFLES; ) {
    const chains = shortestChains(position, RULES, BUDGET);
    if (chains) {
      const puzzle = { position, rules: RULES, chains };
      if (isWorthSetting(puzzle)) found.push(puzzle);
      for (let made = 0; made < chains.length; made += 1)
        position = positionAfter(position, chance.choice(chains.rightMoves.get(position) ?? []));
    } else {
      position = position.replace(/(\w)(\w*)-/g, "$2$1-"); // each pile's bottom card comes to its top
      reshuffles += 1;
    }
    yield;
  }
  return found;
}

/** It has fewer solutions than moves, and a wrong first move digs towards a card that could go home.
 * @param {Puzzle} puzzle */
function isWorthSetting({ position, chains }) {
  if (chains.length < SHORTEST || chains.lineCount >= chains.length) return false;
  const [tops, piles] = [topsOf(position), position.split("-").slice(0, 16)];
  const needed = tops.slice(16).map((_, index) => LETTERS[nextCard(tops, 16 + index)]);
  return cardMoves(position, RULES).some(
    ([source, target]) =>
      !chains.rightMoves.get(position)?.includes(moveName(source, target)) &&
      [...(piles[source] ?? "").slice(-chains.length - 1)].some((letter) => needed.includes(letter)),
  );
}
