// One go at a puzzle. Its twin is in the terminal's puzzles/actions/attempt.py.
import { Refusal } from "../basics/refusal.js";
import { play } from "../game/rules.js";
import { positionAfter } from "./chains.js";
import { tagOf } from "./chance.js";
import { codeOf, gameOf } from "./puzzle.js";

export class Attempt {
  /** The table before the first wrong move, while that stands. @type {Game | null} */
  strayedFrom = null;
  /** The move that a hint has shown. @type {string | null} */
  hinted = null;
  /** Called when the outcome changes. @type {(outcome: Wire.PuzzleTry) => void} */
  onOutcome = () => {};

  /** @param {import("./puzzle.js").Puzzle} puzzle @param {string | null} day
   * @param {Wire.PuzzleTry} [earlier] how far the player had got with that day's */
  constructor(puzzle, day, earlier) {
    this.puzzle = puzzle;
    this.game = gameOf(puzzle);
    /** The start, and the position after each right move. */
    this.path = [puzzle.position];
    const [tag, moves] = [tagOf(codeOf(puzzle)), puzzle.chains.length];
    /** @type {Wire.PuzzleTry} */
    this.outcome = { tag, moves, wrong: earlier?.wrong ?? 0, hints: earlier?.hints ?? 0, solved: null, day };
  }

  get #rightMoves() {
    return this.puzzle.chains.rightMoves.get(this.path[this.path.length - 1]) ?? [];
  }

  /** Of one solution. @returns {string | undefined} */
  get nextMove() {
    return this.#rightMoves[0];
  }

  get isOver() {
    return this.outcome.solved !== null;
  }

  /** @param {Partial<Wire.PuzzleTry>} change */
  #note(change) {
    this.outcome = { ...this.outcome, ...change };
    this.onOutcome(this.outcome);
  }

  /** @param {string} move */
  play(move) {
    if (this.isOver) throw new Refusal("game_over", "This puzzle is over.");
    const after = play(this.game, move);
    this.hinted = null;
    if (move === "undo") {
      if (!this.strayedFrom) this.path.pop();
      this.game = this.strayedFrom ?? after;
      this.strayedFrom = null;
    } else if (this.strayedFrom) this.game = after;
    else if (this.#rightMoves.includes(move)) {
      this.#advance(move);
      if (!this.nextMove) this.#note({ solved: true });
    } else {
      [this.strayedFrom, this.game] = [this.game, after];
      this.#note({ wrong: this.outcome.wrong + 1 });
    }
  }

  /** @param {string} move */
  #advance(move) {
    this.game = play(this.game, move);
    this.path.push(positionAfter(this.path[this.path.length - 1], move));
  }

  hint() {
    if (this.isOver || this.hinted) return;
    if (this.strayedFrom) this.play("undo");
    this.hinted = this.nextMove ?? null;
    this.#note({ hints: this.outcome.hints + 1 });
  }

  giveUp() {
    if (this.isOver) return;
    this.rewind();
    this.#note({ solved: false });
  }

  rewind() {
    Object.assign(this, { game: gameOf(this.puzzle), path: [this.puzzle.position], strayedFrom: null, hinted: null });
  }

  /** Of the solution, once the player has given up. */
  showNextMove() {
    if (this.nextMove) this.#advance(this.nextMove);
  }
}
