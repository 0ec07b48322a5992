// The address. A link inside the application changes it without loading a page.
import { closeAllDialogs } from "./dialogs.js";
import { redraw } from "./state.js";
import { cancelWaiting } from "./tasks.js";

/** @typedef {{page: string, id: string, query: URLSearchParams, secret: string}} Route */

let known = { address: "", route: /** @type {Route | null} */ (null) };

/** Read once for each address, since every drawing asks. */
export function route() {
  if (known.address !== location.href) known = { address: location.href, route: readAddress() };
  return /** @type {Route} */ (known.route);
}

/** @returns {Route} */
function readAddress() {
  const [page, id = "", ...rest] = location.pathname.slice(1).replace(/\/$/, "").split("/");
  const [query, secret] = [new URLSearchParams(location.search), location.hash.slice(1)];
  try {
    return { page: rest.length ? "?" : page, id: decodeURIComponent(id), query, secret };
  } catch {
    return { page: "?", id: "", query, secret };
  }
}

/** As the server spells it. @param {string} typed */
export const cleanCode = (typed) => typed.replace(/[\s-]/g, "").toUpperCase();

/** @type {Set<() => void>} */
export const onNavigation = new Set();

function leavePage() {
  cancelWaiting();
  closeAllDialogs();
}

function arrived() {
  for (const listener of onNavigation) listener();
  redraw();
}

/** @param {string} path */
export function go(path) {
  if (path !== location.pathname + location.search + location.hash) history.pushState({ cameFromUs: true }, "", path);
  leavePage();
  scrollTo(0, 0);
  arrived();
}

/** The same page under another address, which Back skips. @param {string} path */
export function replace(path) {
  history.replaceState(history.state, "", path);
  arrived();
}

/** @param {string} otherwise for a page that was opened from outside */
export function goBack(otherwise) {
  if (history.state?.cameFromUs) history.back();
  else replace(otherwise);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest?.("a");
  const isPlain = event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || event.defaultPrevented || link.origin !== location.origin || link.download) return;
  event.preventDefault();
  go(link.pathname + link.search + link.hash);
}

export function startRouter() {
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    leavePage();
    arrived();
  });
}
