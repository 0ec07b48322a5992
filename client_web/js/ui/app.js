// The page's one connection, and drawing: any change draws the whole page again.
import { h, render } from "../../vendor/preact.js";
import { Connection } from "../net/connection.js";
import { Refusal } from "../refusal.js";

export { h };
export const net = new Connection();
export const ui = {
  /** @type {() => View} */ page: () => null,
  /** @type {(() => View) | null} */ dialog: null,
  notice: "",
  /** A page that has its own place for notices sets this while it draws. */
  noticeShown: false,
};
/** @type {(content: View) => View} */
let frame = (content) => content;
let scheduled = false;
let noticeTimer = 0;

/** @param {(content: View) => View} around */
export function frameWith(around) {
  frame = around;
}

export function draw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    ui.noticeShown = false;
    render(frame(ui.page()), /** @type {HTMLElement} */ (document.getElementById("app")));
  });
}

/** @param {() => View} page */
export function show(page) {
  ui.page = page;
  draw();
}

/** @param {string} text */
export function tell(text) {
  ui.notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => tell(""), 6000);
  draw();
}

/** Run it now. A refusal becomes a notice. @param {() => unknown} action */
export async function attempt(action) {
  try {
    const pending = action();
    draw();
    await pending;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message);
  }
  draw();
}

/** @param {string} path */
export const go = (path) => location.assign(path);
