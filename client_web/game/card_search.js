// Typing a card's name, to find it on the table.
import { RANKS, SUITS } from "./rules.js";

export class Seeking {
  /** While a name is being typed. @type {string | null} */
  typed = null;
  /** @type {string | null} */
  card = null;

  reset() {
    [this.typed, this.card] = [null, null];
  }

  /** `7h`, `10s`, `td` or `h7`. Any other key ends it. @param {string} key */
  feed(key) {
    const typed = `${this.typed ?? ""}${key}`;
    const name = typed.toUpperCase().replace("10", "T");
    const isCard = (/** @type {string} */ text) =>
      text.length === 2 && RANKS.includes(text[0]) && SUITS.includes(text[1]);
    this.card = [name, [...name].reverse().join("")].find(isCard) ?? null;
    this.typed = !this.card && name.length === 1 ? typed : null;
  }
}
