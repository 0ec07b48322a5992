// Why something that the player asked for cannot be done.
import { t } from "./language.js";

/** @typedef {import("../generated/protocol.js").RefusalCode} RefusalCode */

export class Refusal extends Error {
  /** @param {RefusalCode} code @param {string} text @param {Record<string, unknown>} values */
  constructor(code, text, values = {}) {
    super(t(text, values));
    this.code = code;
  }
}

/** The server's `error`, which is already in the player's language. */
export class ServerError extends Refusal {
  /** @param {Wire.Error} error */
  constructor({ code, message, suggestion, tag }) {
    super(/** @type {RefusalCode} */ (code), "{message}", { message });
    this.suggestion = suggestion;
    this.tag = tag;
  }
}

/** @param {unknown} error @param {...RefusalCode} codes @returns {error is Refusal} */
export function refusedWith(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/** For a request that nobody waits for. @param {unknown} error */
export function unlessRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

/** The player has called off a request. */
export class Cancelled extends Error {
  /** @param {boolean} inDoubt it was sent and not answered, so the server may still act on it */
  constructor(inDoubt) {
    super();
    this.inDoubt = inDoubt;
  }
}
