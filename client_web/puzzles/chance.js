// A hash and a stream of numbers: the twin of puzzles/chance.py.

/** FNV-1a, of ASCII text. @param {string} text */
export const tagOf = (text) =>
  [...text].reduce((tag, character) => Math.imul(tag ^ character.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0;

/** Xorshift32. */
export class Chance {
  #state;

  /** @param {string} seed */
  constructor(seed) {
    this.#state = tagOf(seed) || 1;
  }

  /** @param {number} count */
  below(count) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) % count;
  }

  /** @template T @param {T[]} among */
  choice(among) {
    return among[this.below(among.length)];
  }
}
