// The shortest lines that bring one more card home with no reshuffle: the twin of puzzles/chains.py.
// For speed, a position here is text: a letter for each card, the sixteen piles and then the foundations' tops.
import { PLACES } from "../game/rules.js";

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
export const LONGEST = 8;
const BUDGET = 2000;
const FIRST_UP = 16;
const FIRST_DOWN = 20;

/** @typedef {{length: number, rightMoves: Map<string, string[]>, lineCount: number}} Chains */
/** @typedef {[position: string, move: string]} Step */

/** @param {string} letter */
export const cardOf = (letter) => letter.charCodeAt(0) - (letter < "a" ? 65 : 71);
/** @param {number} source @param {number} target */
export const moveName = (source, target) => `${PLACES[source]}>${PLACES[target]}`;
/** @param {number} foundation */
const stepAt = (foundation) => (foundation < FIRST_DOWN ? 1 : -1);

/** The top card of each place, or -1. @param {string} position */
export function topsOf(position) {
  const places = position.split("-");
  const piles = places.slice(0, FIRST_UP).map((pile) => (pile ? cardOf(pile[pile.length - 1]) : -1));
  return [...piles, ...[...places[FIRST_UP]].map(cardOf)];
}

/** -1 if it is complete. @param {number[]} tops @param {number} foundation */
export const nextCard = (tops, foundation) =>
  tops[foundation] % 13 === (foundation < FIRST_DOWN ? 12 : 0) ? -1 : tops[foundation] + stepAt(foundation);

/** Each legal source and target. @param {string} position @param {Wire.Rules} rules */
export function cardMoves(position, rules) {
  const [tops, moves] = [topsOf(position), /** @type {number[][]} */ ([])];
  for (let source = 0; source < tops.length; source += 1) {
    const [card, isPile] = [tops[source], source < FIRST_UP];
    if (card < 0 || (!isPile && card % 13 === (source < FIRST_DOWN ? 0 : 12))) continue;
    const ace = card - (card % 13);
    for (let target = 0; target < FIRST_UP && (isPile || rules.take_back); target += 1) {
      const apart = tops[target] >= ace && tops[target] < ace + 13 ? Math.abs(tops[target] - card) : 0;
      if (apart === 1 || (apart === 12 && rules.wrap)) moves.push([source, target]);
    }
    for (const target of [FIRST_UP + ace / 13, FIRST_DOWN + ace / 13])
      if ((isPile || rules.transfer) && nextCard(tops, target) === card) moves.push([source, target]);
  }
  return moves;
}

/** @param {string} position @param {number} source @param {number} target */
function moveCard(position, source, target) {
  const places = position.split("-");
  /** @param {number} foundation @param {string} top */
  function lay(foundation, top) {
    const [tops, at] = [places[FIRST_UP], foundation - FIRST_UP];
    places[FIRST_UP] = tops.slice(0, at) + top + tops.slice(at + 1);
  }
  const letter = source < FIRST_UP ? places[source].slice(-1) : places[FIRST_UP][source - FIRST_UP];
  if (source < FIRST_UP) places[source] = places[source].slice(0, -1);
  else lay(source, LETTERS[cardOf(letter) - stepAt(source)]);
  if (target < FIRST_UP) places[target] += letter;
  else lay(target, letter);
  return places.join("-");
}

/** The move must be legal. @param {string} position @param {string} move */
export function positionAfter(position, move) {
  const [source, target] = move.split(">").map((place) => PLACES.indexOf(place));
  return moveCard(position, source, target);
}

/** Null if there is no line of up to eight moves, or if `budget` positions do not prove its length.
 * @param {string} start @param {Wire.Rules} rules @returns {Chains | null} */
export function shortestChains(start, rules, budget = BUDGET) {
  const cameBy = new Map([[start, /** @type {Step[]} */ ([])]]);
  let layer = new Map([[start, 1]]); // how many lines reach each position
  for (let length = 1; length <= LONGEST; length += 1) {
    const moves = [...layer.keys()].flatMap((position) =>
      cardMoves(position, rules).map(([source, target]) => ({ position, source, target })),
    );
    const last = moves.filter(
      ({ position, source, target }) => source < FIRST_UP && target >= FIRST_UP && position.length === start.length,
    );
    if (last.length) {
      const lineCount = last.reduce((count, { position }) => count + (layer.get(position) ?? 0), 0);
      /** @type {Step[]} */
      const lastSteps = last.map(({ position, source, target }) => [position, moveName(source, target)]);
      return { length, rightMoves: tracedBack(lastSteps, cameBy), lineCount };
    }
    const nextLayer = new Map();
    for (const { position, source, target } of moves) {
      const after = moveCard(position, source, target);
      // Each card that was taken back makes the text longer, and costs a move to send home again.
      if ((cameBy.has(after) && !nextLayer.has(after)) || length + after.length - start.length >= LONGEST) continue;
      cameBy.set(after, [...(cameBy.get(after) ?? []), [position, moveName(source, target)]]);
      nextLayer.set(after, (nextLayer.get(after) ?? 0) + layer.get(position));
      if (cameBy.size > budget) return null;
    }
    layer = nextLayer;
  }
  return null;
}

/** @param {Step[]} steps @param {Map<string, Step[]>} cameBy */
function tracedBack(steps, cameBy) {
  /** @type {Map<string, string[]>} */
  const rightMoves = new Map();
  for (const [position, move] of steps) {
    if (!rightMoves.has(position)) steps.push(...(cameBy.get(position) ?? []));
    rightMoves.set(position, [...(rightMoves.get(position) ?? []), move].sort());
  }
  return rightMoves;
}
