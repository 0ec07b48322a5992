// Following the guided deal.

import { Refusal } from "../basics/refusal.js";
import { LESSON } from "../generated/game.js";
import { PRESETS } from "../generated/protocol.js";
import { gameFrom, homeOf, isPile, play } from "./rules.js";

export class Lesson {
  game = gameFrom(LESSON.start, PRESETS.standard);
  done = 0;

  get step() {
    return LESSON.steps[this.done];
  }

  get isOver() {
    return homeOf(this.game) === 96;
  }

  /** An illegal move gets the rules' own reason, which teaches too. @param {string} move */
  play(move) {
    const [after, collects] = [play(this.game, move), this.step.move === "collect"];
    const [source, target] = move.split(">");
    const goesHome = target !== undefined && isPile(source) && !isPile(target);
    if (!(collects ? goesHome : move === this.step.move))
      throw new Refusal("bad_command", "That move is allowed, but this lesson needs another.");
    this.game = after;
    if (!collects) this.done += 1;
  }
}
