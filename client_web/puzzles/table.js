// The table of one puzzle.

import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { ratingChange } from "../results/result.js";
import { copyLink } from "../results/sharing.js";
import { CopyButton } from "../rooms/invitation.js";
import { rulesWords } from "../rooms/settings.js";
import { closeAllDialogs, dialogs, openDialog } from "../shell/dialogs.js";
import { openPreferences } from "../shell/preferences_dialog.js";
import { goBack, replace } from "../shell/router.js";
import { cue } from "../shell/sounds.js";
import { redraw } from "../shell/state.js";
import { moveWords } from "../table/cards.js";
import { OwnTable, tableAdvice, useHandling } from "../table/own_table.js";
import { tableScreen } from "../table/screen.js";
import { button, iconButton, mainButton } from "../ui/controls.js";
import { classes, linkButton, quiet, row } from "../ui/parts.js";
import { Attempt } from "./attempt.js";
import { lineToShare, today } from "./daily.js";
import { count, ownProgress, useProgress } from "./kept_progress.js";
import { dailyIn, hasTried, isClean } from "./progress.js";
import { codeOf, gameOf } from "./puzzle.js";
import { noteFinished } from "./stock.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

export const FIRST_FEW = 3;
const ADMIRING_MS = 900; // the card gets home, and the rating can be read
const SHOWN_MOVE_MS = 1100;

/** @param {Puzzle} puzzle @param {string | null} day */
function begin(puzzle, day) {
  const attempt = new Attempt(puzzle, day, dailyIn(ownProgress(), day));
  const ratings = { before: 0, after: 0 };
  attempt.onOutcome = (outcome) => {
    const before = ownProgress();
    count(outcome);
    if (!hasTried(before, outcome)) Object.assign(ratings, { before: before.rating, after: ownProgress().rating });
    if (attempt.isOver) noteFinished(codeOf(puzzle));
    if (outcome.solved || attempt.strayedFrom) cue(outcome.solved ? "lead" : "refused");
  };
  return { attempt, ratings };
}

/** @param {Attempt} attempt @param {boolean} isRepeat */
function verdict({ game, outcome, strayedFrom, hinted, nextMove, path }, isRepeat) {
  if (outcome.solved) return isClean(outcome) && !isRepeat ? t("Solved!") : t("Solved. Only a first try counts.");
  if (outcome.solved === false) return nextMove ? moveWords(game, nextMove) : t("That was the line.");
  if (strayedFrom) return t("Not that way. Take it back.");
  if (hinted) return t("Hint: {move}.", { move: moveWords(game, hinted) });
  if (path.length > 1) return t("Right. Go on.");
  if (isRepeat) return t("You have tried this one before, so it does not count.");
  return ownProgress().solved < FIRST_FEW ? t("Find a card that a foundation needs, and dig it out.") : "";
}

/** @param {Attempt} attempt */
function movesMade({ outcome, path, strayedFrom }) {
  const made = path.length - 1;
  const pips = Array.from({ length: outcome.moves }, (_, index) =>
    h("i", { class: classes(index < made && "made", index === made && strayedFrom && "wrong") }),
  );
  const label = t("Moves made: {made} of {moves}", { made, moves: outcome.moves });
  return h("span", { class: "pips", role: "img", "aria-label": label }, pips);
}

/** @param {Wire.PuzzleTry} outcome */
function openResult(outcome) {
  const line = lineToShare(outcome);
  const content = [
    h("p", { class: "shared" }, line),
    quiet(t("A new one comes at midnight UTC.")),
    row(h(CopyButton, { label: t("Copy for a chat"), link: line, kind: "main" }), morePuzzles("")),
  ];
  openDialog({ title: t("Daily puzzle"), content });
}

/** @param {Puzzle} puzzle */
function openHelp({ rules, chains }) {
  const content = [
    h("p", null, h("b", null, t("Bring one more card home in {count} moves", { count: chains.length }))),
    h("p", null, t("Any line that is short enough solves a puzzle. A wrong move or a hint ends the first try.")),
    quiet(t("Rules: {rules}", { rules: rulesWords({ ...rules, reshuffles: 0, undo: false }) })),
    row(linkButton(t("How to play Crescent"), "/rules")),
  ];
  openDialog({ title: t("Puzzles"), content });
}

/** In the place of this puzzle, so that Close does not lead back to it. */
export const morePuzzles = (kind = "main") =>
  button(
    t("More puzzles"),
    () => {
      closeAllDialogs();
      replace("/puzzle");
    },
    { class: kind },
  );

/** @param {Puzzle} puzzle @param {string | null} day */
function openMenu(puzzle, day) {
  const content = h(
    "div",
    { class: "stack" },
    h("p", null, t("At the first try: {solved} of {tried}. Best run: {best_run}.", ownProgress())),
    copyLink(day ? `/puzzle?day=${day}` : `/puzzle/${codeOf(puzzle)}`),
    linkButton(t("Daily puzzle"), `/puzzle?day=${today()}`),
    button(t("Rules"), () => openHelp(puzzle)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
  );
  openDialog({ title: t("Puzzles"), content });
}

/** Once a puzzle is over: the solution plays itself, or the next comes. @param {Attempt} attempt @param {(() => void) | null} onward */
function useAftermath(attempt, onward) {
  const { solved } = attempt.outcome;
  useEffect(() => {
    function show() {
      attempt.showNextMove();
      cue(attempt.nextMove ? "move" : "home");
      redraw();
    }
    if (solved === null || dialogs.length) return;
    const then = attempt.nextMove ? show : (solved || attempt.outcome.day) && onward;
    const timer = then ? setTimeout(then, solved ? ADMIRING_MS : SHOWN_MOVE_MS) : 0;
    return () => clearTimeout(timer);
  }, [solved, attempt.game, dialogs.length > 0]);
}

/** @param {Puzzle} puzzle @param {Parameters<typeof OwnTable>[0]} props */
const layer = (puzzle, props) =>
  h(
    "div",
    { key: codeOf(puzzle), class: classes("layer", props.coming && "coming"), "aria-hidden": Boolean(props.coming) },
    h(OwnTable, props),
  );

/** `onNext` is null at the last of a few, and then `onward` is offered.
 * @param {{puzzle: Puzzle, coming: Puzzle | null, label: string, day: string | null, onOver: () => void,
 *   onNext: (() => void) | null, onward: View}} props */
export function PuzzleTable({ puzzle, coming, label, day, onOver, onNext, onward }) {
  const { attempt, ratings } = useMemo(() => begin(puzzle, day), [puzzle]);
  const [wasShared, setShared] = useState(false);
  const progress = useProgress();
  const isRepeat = !ratings.before && hasTried(progress, attempt.outcome);
  // Of a day too old to be remembered, a second try counts as one with a hint.
  const daily = dailyIn(progress, day) ?? { ...attempt.outcome, hints: attempt.outcome.hints || Number(isRepeat) };
  function share() {
    setShared(true);
    openResult(daily);
  }
  /** @param {() => void} act */
  const doing = (act) => () => {
    act();
    handling.putDown();
  };
  const [hint, giveUp] = [doing(() => attempt.hint()), doing(() => attempt.giveUp())];
  const next = () => attempt.isOver && onNext?.();
  const handling = useHandling(attempt, {
    w: hint,
    x: giveUp,
    v: next,
    z: () => {},
    "?": () => openHelp(puzzle),
  });
  handling.player = attempt;
  useEffect(() => {
    if (attempt.isOver) onOver();
  }, [attempt.isOver]);
  useAftermath(attempt, day && !wasShared ? share : onNext);
  const { game, outcome, strayedFrom } = attempt;
  const advised = outcome.solved === false ? attempt.nextMove : attempt.hinted;
  const whileSolving = [
    strayedFrom
      ? mainButton(t("Take it back"), handling.undo)
      : button(t("Hint"), hint, { disabled: attempt.hinted !== null }),
    button(t("Give up"), giveUp),
    !strayedFrom && iconButton("undo", t("Undo"), handling.undo, { repeats: true, disabled: !game.previous }),
  ];
  const afterwards = [
    onNext ? mainButton(t("Next puzzle"), onNext) : onward,
    outcome.solved === false &&
      iconButton(
        "undo",
        t("Show it again"),
        doing(() => attempt.rewind()),
      ),
  ];
  return tableScreen({
    kind: classes("alone puzzle", outcome.solved && "solved", strayedFrom && "astray"),
    marks: { "data-puzzle": codeOf(puzzle) },
    title: label,
    needsServer: false,
    top: [
      iconButton("left", t("Close"), () => goBack("/")),
      h(
        "div",
        { class: "task" },
        h("b", { role: "status" }, t("Bring one more card home in {count} moves", { count: outcome.moves })),
        h(
          "span",
          null,
          movesMade(attempt),
          h("span", { class: "label" }, label),
          h(
            "span",
            { title: t("Puzzle rating") },
            h("b", { class: "home" }, progress.rating),
            " ",
            ratings.after === progress.rating && ratingChange(ratings),
          ),
          progress.run > 1 && h("span", null, t("{run} in a row", progress)),
        ),
      ),
    ],
    // The next table is drawn unseen beforehand, since on a slow phone that takes a fifth of a second.
    table: [
      layer(puzzle, { handling, isNew: false, advised }),
      coming && layer(coming, { handling, isNew: false, coming: gameOf(coming) }),
    ],
    advice: tableAdvice(game, handling, { collects: false, deadEnd: false }, "") || verdict(attempt, isRepeat),
    buttons: [
      day && daily.solved !== null && button(t("Share"), share),
      attempt.isOver ? afterwards : whileSolving,
      iconButton("more", t("Menu"), () => openMenu(puzzle, day)),
    ],
  });
}
