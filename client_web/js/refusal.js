// Why something that the player asked for cannot be done.
import { t } from "./language.js";

export class Refusal extends Error {
  /** @param {string} code @param {string} text @param {Record<string, unknown>} values */
  constructor(code, text, values = {}) {
    super(t(text, values));
    this.code = code;
  }
}
