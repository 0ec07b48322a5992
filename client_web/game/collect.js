// Auto-collect and dead ends: the searches of game/collect.py and game/dead_end.py.
import { FOUNDATIONS, HIDDEN, homeOf, isWon, legalMoves, PILES, play, rankOf, SUITS } from "./rules.js";

/** Pile-to-foundation moves that clear the table, as far as the target; or null. @param {Game} game @returns {string[] | null} */
export function collect(game, budget = 30000) {
  if (isWon(game) || game.piles.flat().includes(HIDDEN)) return null;
  const number = (/** @type {string} */ card) => SUITS.indexOf(card[1]) * 13 + rankOf(card);
  const piles = game.piles.map((pile) => pile.map(number));
  const seen = new Set();

  /** @param {number[]} heights @param {number[]} tops @returns {string[] | null} */
  function search(heights, tops) {
    if (heights.every((height) => height === 0)) return [];
    const steps = heights.flatMap((height, pile) => {
      const card = piles[pile][height - 1];
      const suit = Math.floor(card / 13);
      const [up, down] = [tops[suit], tops[suit + 4]];
      const both = [
        { pile, card, foundation: suit, fits: card === up + 1, forced: card >= down },
        { pile, card, foundation: suit + 4, fits: card === down - 1, forced: card <= up },
      ];
      return both.filter((step) => step.fits);
    });
    const forced = steps.find((step) => step.forced);
    if (!forced) {
      const key = String.fromCharCode(...heights, ...tops);
      if (seen.has(key) || seen.size >= budget) return null;
      seen.add(key);
      if (!clearsIfCardsServedTwice(piles, [...heights], tops)) return null;
    }
    for (const { pile, card, foundation } of forced
      ? [forced]
      : steps.sort((a, b) => heights[b.pile] - heights[a.pile])) {
      const rest = search(heights.with(pile, heights[pile] - 1), tops.with(foundation, card));
      if (rest) return [`${PILES[pile]}>${FOUNDATIONS[foundation]}`, ...rest];
    }
    return null;
  }
  const line = search(
    piles.map((pile) => pile.length),
    FOUNDATIONS.map((place) => number(game.foundations[place])),
  );
  return line?.slice(0, game.target - homeOf(game)) ?? null;
}

/** @param {number[][]} piles @param {number[]} heights @param {number[]} tops */
function clearsIfCardsServedTwice(piles, heights, tops) {
  const reach = [...tops];
  const gone = new Set();
  for (let progress = true; progress; ) {
    progress = false;
    for (const [index, pile] of piles.entries()) {
      while (heights[index]) {
        const card = pile[heights[index] - 1];
        const up = Math.floor(card / 13);
        const down = up + 4;
        if (!((tops[up] < card && card <= reach[up] + 1) || (reach[down] - 1 <= card && card < tops[down]))) break;
        heights[index] -= 1;
        gone.add(card);
        progress = true;
        while (reach[up] % 13 < 12 && gone.has(reach[up] + 1)) reach[up] += 1;
        while (reach[down] % 13 > 0 && gone.has(reach[down] - 1)) reach[down] -= 1;
      }
    }
  }
  return heights.every((height) => height === 0);
}

const DEAD_END_BUDGET = 400;

/** True only when every reachable position was seen, and none is better. @param {Game} game */
export function isDeadEnd(game) {
  if (game.reshuffles) return false;
  const keyOf = (/** @type {Game} */ position) => JSON.stringify([position.piles, position.foundations]);
  const seen = new Map([[keyOf(game), game]]);
  for (const position of seen.values()) {
    if (
      homeOf(position) > homeOf(game) ||
      seen.size > DEAD_END_BUDGET ||
      position.piles.some((pile) => pile.at(-1) === HIDDEN)
    )
      return false;
    for (const move of legalMoves(position).filter((move) => move !== "undo")) {
      const after = play(position, move);
      if (!seen.has(keyOf(after))) seen.set(keyOf(after), after);
    }
  }
  return true;
}
