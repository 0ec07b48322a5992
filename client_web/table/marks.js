// What lies over the table. It is apart from the piles, so that showing it draws no pile again.
import { h } from "preact";
import { HIDDEN, isPile, neighbours, PLACES } from "../game/rules.js";
import { classes } from "../ui/parts.js";

/** `x` and `y` are the first card's corner. @typedef {{place: string, cards: string[], step: number, x: number, y: number}} Stack */
/** Of a card. @typedef {{width: number, height: number}} Size */

/** @param {Stack} stack @param {number} depth */
export const cornerOf = ({ x, y, step }, depth) => [x, y + depth * step];

/** The face-up card that shows at a point. @param {Stack[]} stacks @param {Size} size @param {number} atX @param {number} atY */
export function cardAt(stacks, size, atX, atY) {
  for (const { cards, step, x, y } of stacks) {
    const lastY = y + step * (cards.length - 1);
    if (!cards.length || atX < x || atX > x + size.width || atY < y || atY > lastY + size.height) continue;
    const isTop = atY >= lastY;
    const card = cards[isTop ? cards.length - 1 : Math.floor((atY - y) / step)];
    return card === HIDDEN ? null : { card, isTop };
  }
  return null;
}

/** Around both copies of a card, and their neighbours.
 * @param {Stack[]} stacks @param {Size} size @param {string} card @param {boolean} wrap */
export function findFrames(stacks, size, card, wrap) {
  const wanted = [card, ...neighbours(card, wrap)];
  const frames = stacks.flatMap((stack) =>
    stack.cards.flatMap((each, depth) => {
      const isTop = depth === stack.cards.length - 1;
      if (!wanted.includes(each) || !(isTop || isPile(stack.place))) return [];
      const [left, top] = cornerOf(stack, depth);
      const style = { left: `${left}px`, top: `${top}px`, height: `${isTop ? size.height : stack.step}px` };
      return h("span", { class: classes("find", each === card && "twin"), "data-card": each, style });
    }),
  );
  return h("div", { class: "finds", "aria-hidden": "true" }, frames);
}

/** From a card to its place. @param {Stack[]} stacks @param {Size} size @param {string} move */
export function moveArrow(stacks, size, move) {
  const [[x1, y1], [x2, y2]] = move.split(">").map((place) => {
    const stack = stacks[PLACES.indexOf(place)];
    const [x, y] = cornerOf(stack, stack.cards.length - 1);
    return [x + size.width / 2, y + size.height * 0.62];
  });
  const [length, thick] = [Math.hypot(x2 - x1, y2 - y1) - size.width * 0.15, size.width * 0.075];
  const [neck, turn] = [length - 5 * thick, (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
  const d = `M0 ${-thick}H${neck}V${-3 * thick}L${length} 0L${neck} ${3 * thick}V${thick}H0z`;
  const transform = `translate(${x1} ${y1}) rotate(${turn})`;
  return h("svg", { class: "arrow", "aria-hidden": "true", "data-move": move }, h("path", { d, transform }));
}
