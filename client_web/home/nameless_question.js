// Somebody has signed in where games were played with no name.

import { h } from "preact";
import { t } from "../basics/language.js";
import { sendPlayed } from "../modes/practice/played.js";
import { practice } from "../modes/practice/session.js";
import { allowNameless, mustAskAboutNameless, refuseNameless } from "../players/nameless.js";
import { ownProgress, sendTries } from "../puzzles/kept_progress.js";
import { net, redraw } from "../shell/state.js";
import { button } from "../ui/controls.js";
import { panel, row } from "../ui/parts.js";

function take() {
  allowNameless(true);
  practice.takeFromNameless();
  sendPlayed();
  ownProgress(); // which takes the nameless tries
  sendTries();
  redraw();
}

function leave() {
  refuseNameless();
  redraw();
}

export function namelessQuestion() {
  if (!net.welcome || !mustAskAboutNameless()) return null;
  const question = h("p", null, t("Games or puzzles were played here with no name. Were they yours?"));
  return panel(null, question, row(button(t("Yes, add them"), take), button(t("No"), leave)));
}
