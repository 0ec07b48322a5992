// From keys and taps to moves. The keys are the terminal's.
import { Refusal } from "../basics/refusal.js";
import { homeMove, movableCard, PLACES } from "./rules.js";

export const PLACE_KEYS = [..."abcdefghijklmnop12345678"];
/** @type {Record<string, string>} */
const SIGNS = { "+": "+", "=": "+", arrowup: "+", "-": "-", arrowdown: "-" };

/** Whatever the layout and the Caps Lock. @param {KeyboardEvent} event */
export function keyOf(event) {
  const foreign = /^\p{L}$/u.test(event.key) && !/^[a-z]$/i.test(event.key);
  return (foreign && event.code.startsWith("Key") ? event.code.slice(3) : event.key).toLowerCase();
}

export class Hand {
  /** @type {string | null} */
  picked = null;
  /** A reshuffle takes a second press. Unlike a terminal, a browser can tell that from a held key. */
  reshuffling = false;

  reset() {
    this.picked = null;
    this.reshuffling = false;
  }

  /** @param {string} key */
  wants(key) {
    if (key === " " || key === "enter") return Boolean(this.picked) || this.reshuffling;
    return PLACE_KEYS.includes(key) || ["r", "*", "u", "escape"].includes(key) || Boolean(this.picked && SIGNS[key]);
  }

  /** The move that the key completes. @param {string} key @param {Game} game @returns {string | null} */
  feed(key, game) {
    const { picked, reshuffling } = this;
    if (PLACE_KEYS.includes(key)) return this.touch(PLACES[PLACE_KEYS.indexOf(key)], game);
    if (picked && SIGNS[key]) return this.touch(SIGNS[key] + movableCard(game, picked)[1], game);
    this.reset();
    if (key === " " || key === "enter") return reshuffling ? "*" : picked && this.sendHome(picked, game);
    const asksReshuffle = key === "r" || key === "*";
    if (asksReshuffle && reshuffling) return "*";
    this.reshuffling = asksReshuffle;
    return key === "u" ? "undo" : null;
  }

  /** @param {string} place @param {Game} game */
  touch(place, game) {
    const source = this.picked;
    this.reset();
    if (source) return source === place ? null : `${source}>${place}`;
    movableCard(game, place);
    this.picked = place;
    return null;
  }

  /** @param {string} place @param {Game} game */
  sendHome(place, game) {
    this.reset();
    try {
      return homeMove(game, place);
    } catch (error) {
      if (error instanceof Refusal && error.code === "choose_foundation") this.picked = place;
      throw error;
    }
  }
}
