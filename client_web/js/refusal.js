// Why something that the player asked for cannot be done.
import { t } from "./language.js";

/** @typedef {Wire.Code | Wire.Illegal | Wire.LocalCode} RefusalCode */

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
  constructor({ code, message, suggestion }) {
    // A later server may send another code. The narrow type is there to catch a misspelt comparison.
    super(/** @type {Wire.Code} */ (code), "{message}", { message });
    this.suggestion = suggestion;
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
