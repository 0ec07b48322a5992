// The page's one connection, which holds what the server has said, and the signal to draw again.
import { Connection } from "../net/connection.js";

export const net = new Connection();

/** @type {Set<() => void>} */
export const onChange = new Set();

let isHeldBack = false;

/** For whatever changes the application's state outside a component. */
export function redraw() {
  if (!isHeldBack) for (const listener of onChange) listener();
}

/** A tap must show at once, so the frame after it draws the table alone. The rest of the page follows. */
export function drawTableFirst() {
  if (isHeldBack || document.hidden) return;
  isHeldBack = true;
  afterPaint(() => {
    isHeldBack = false;
    redraw();
  });
}

/** Or soon anyway, since a tab that goes out of view paints nothing. @param {() => void} then */
export function afterPaint(then) {
  const frame = requestAnimationFrame(() => {
    clearTimeout(late);
    setTimeout(then);
  });
  const late = setTimeout(() => {
    cancelAnimationFrame(frame);
    then();
  }, 100);
}

net.listeners.add(redraw);
