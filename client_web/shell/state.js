// The page's one connection, which holds what the server has said, and the signal to draw again.

import { afterPaint } from "../basics/timing.js";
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

net.listeners.add(redraw);
