// Those whom the player does not want to hear. It is kept in this browser, so it holds in every room.
import { recallJson, rememberJson } from "../storage.js";
import { redraw } from "./state.js";

const MOST = 200;

/** @returns {string[]} */
export const ignored = () => recallJson("ignored") ?? [];

/** @param {string} player @param {boolean} wanted */
export function ignore(player, wanted) {
  const others = ignored().filter((id) => id !== player);
  rememberJson("ignored", wanted ? [player, ...others].slice(0, MOST) : others);
  redraw();
}
