// Following the guided deal: the twin of game/lesson.py.

import { Refusal } from "../basics/refusal.js";
import { LESSON } from "../generated/game.js";
import { PRESETS } from "../generated/protocol.js";
import { collect } from "./collect.js";
import { gameFrom, homeOf, isPile, play } from "./rules.js";

/** It takes a move only if what it says next can still be done. */
export class Lesson {
  game = gameFrom(LESSON.start, PRESETS.standard);
  done = 0;
  /** @type {string[]} */
  moves = [];

  get step() {
    return LESSON.steps[this.done];
  }

  get isOver() {
    return homeOf(this.game) === 96;
  }

  /** An illegal move gets the rules' own reason, which teaches too. @param {string} move */
  play(move) {
    const after = play(this.game, move);
    const [source, target] = move.split(">");
    const goesHome = target !== undefined && isPile(source) && !isPile(target);
    if (move === this.step.move) this.done += 1;
    else if (this.step.move !== "collect" || !goesHome)
      throw new Refusal("bad_command", "That move is allowed, but this lesson needs another.");
    else if (homeOf(after) < 96 && !collect(after))
      throw new Refusal("bad_command", "That card fits, but it would leave others stuck.");
    this.game = after;
    this.moves.push(move);
  }
}
