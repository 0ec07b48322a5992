// Unsent moves, saved as they are made, so that they outlive their tab.
import { forget, keysStarting, recallJson, rememberJson } from "../basics/storage.js";
import { takeOldUnsent } from "./old_storage.js";

/** @typedef {import("./run.js").Unsent} Unsent */

const KEPT_MS = 3 * 86400000; // longer than any race, with its extensions

export class Keeper {
  constructor() {
    for (const key of keysStarting("unsent ")) if (!(Date.now() - recallJson(key)?.savedAt < KEPT_MS)) forget(key);
  }

  /** Those with unsent moves. @param {string} player */
  races(player) {
    return keysStarting(`unsent ${player} `).map((key) => key.split(" ")[2]);
  }

  /** @param {string} player @param {string} race @returns {Unsent | null} */
  load(player, race) {
    const old = takeOldUnsent(race);
    if (old) this.save(player, race, old);
    return recallJson(`unsent ${player} ${race}`);
  }

  /** @param {string} player @param {string} race @param {Unsent | null} unsent */
  save(player, race, unsent) {
    if (unsent) rememberJson(`unsent ${player} ${race}`, { ...unsent, savedAt: Date.now() });
    else forget(`unsent ${player} ${race}`);
  }
}
