// The player's own run: what the server has confirmed, and what was played ahead of it.
import { gameFrom, HIDDEN, play, playAll } from "../game/rules.js";
import { Refusal } from "../refusal.js";

/** @typedef {{race: string, seq: number, confirmed: Game, pending: string[]}} Earlier */

export class Run {
  /** Moves of `before` that the board lacks are kept, unless another device has played on.
   * @param {Wire.Board} board @param {Wire.Rules} rules @param {Earlier | null} before */
  constructor(board, rules, before) {
    /** @type {string} */
    this.race = board.race;
    /** @type {number} */
    this.seq = board.seq;
    this.confirmed = playAll(gameFrom(board.start ?? board.position, rules), board.moves);
    this.pending = before?.race === this.race ? this.#missingOf(before) : [];
    this.sent = 0;
    this.game = playAll(this.confirmed, this.pending);
  }

  /** @param {Earlier} before */
  #missingOf(before) {
    const stored = this.seq - before.seq;
    if (stored < 0 || stored > before.pending.length) return [];
    const [expected, actual] = [playAll(before.confirmed, before.pending.slice(0, stored)), this.confirmed];
    const same = expected.piles.every(
      (pile, index) =>
        pile.length === actual.piles[index].length &&
        pile.every((card, depth) => card === HIDDEN || card === actual.piles[index][depth]),
    );
    const rest = (/** @type {Game} */ game) => JSON.stringify([game.foundations, game.reshuffles]);
    return same && rest(expected) === rest(actual) ? before.pending.slice(stored) : [];
  }

  /** @param {string} move */
  play(move) {
    this.game = play(this.game, move);
    this.pending.push(move);
  }

  /** @param {Wire.Ack | Wire.Refused} reply */
  answers(reply) {
    return reply.race === this.race && reply.seq === this.seq + 1 && this.pending.length > 0;
  }

  /** @param {Wire.Ack} ack */
  acknowledge(ack) {
    const [move] = this.pending.splice(0, 1);
    this.seq += 1;
    this.sent = Math.max(0, this.sent - 1);
    this.confirmed = ack.position ? gameFrom(ack.position, this.game.rules) : play(this.confirmed, move);
    if (!ack.position) return;
    try {
      this.game = playAll(this.confirmed, this.pending);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.rollBack();
    }
  }

  rollBack() {
    [this.pending, this.sent, this.game] = [[], 0, this.confirmed];
  }
}
