// What is said of the daily puzzle. None of it tells of a card or a move.
import { t } from "../basics/language.js";
import { linkTo } from "../rooms/invitation.js";
import { isClean } from "./progress.js";

const MOST_MARKS = 5;

export const today = () => new Date().toISOString().slice(0, 10);

/** @param {Wire.PuzzleTry} outcome */
export function outcomeWords(outcome) {
  if (isClean(outcome)) return t("Solved at the first try");
  return outcome.solved ? t("Solved") : t("Not solved");
}

/** @param {Wire.PuzzleTry} outcome */
export function lineToShare(outcome) {
  const marks = "🟥".repeat(Math.min(outcome.wrong, MOST_MARKS)) + "💡".repeat(Math.min(outcome.hints, MOST_MARKS));
  const title = t("Crescent puzzle {day}:", outcome);
  return `${title} ${marks}${outcome.solved ? "🟩" : "⬛"} ${outcomeWords(outcome)}. ${linkTo(`/puzzle?day=${outcome.day}`)}`;
}
