// What earlier releases of the page kept in this browser, in today's terms.
import { forget, recall, recallJson, rememberJson } from "../basics/storage.js";
import { unsentOf } from "./run.js";

/** The first release kept one race's moves, as its page closed. They are given once. @param {string} race */
export function takeOldUnsent(race) {
  const old = recallJson("unsent");
  if (old?.race !== race) return null;
  forget("unsent");
  return unsentOf(race, old.seq, old.confirmed, old.pending);
}

/** The first release kept a roster's player beside the browser's own. @param {string} tournament */
export const entryToken = (tournament) => (recall(`organises ${tournament}`) ? null : recall(`entry ${tournament}`));

/** Those whom the browser muted for itself, before the server kept blocks. @returns {string[]} */
export const oldMutes = () => recallJson("ignored") ?? [];

/** @param {string[]} left */
export const keepOldMutes = (left) => (left.length ? rememberJson("ignored", left) : forget("ignored"));
