// A race that is still running, for somebody who has finished or who only watches.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { celebration } from "../table/cards.js";
import { Clock } from "../ui/clock.js";
import { classes, panel, quiet, row } from "../ui/parts.js";
import { showsBoards } from "../watching/live_board.js";
import { coursePanel, liveBoards } from "../watching/watched_room.js";
import { chatPanel } from "./chat.js";
import { offerControls } from "./offers.js";
import { placeWords, progressBars, whoWaits } from "./players.js";
import { missedWords } from "./race_news.js";
import { headline, notes } from "./standing.js";

/** Once, for a win that this tab has just seen. @type {Set<string>} */
const celebrated = new Set();

/** @param {{race: string}} props */
export function Celebration({ race }) {
  const [isNew] = useState(!celebrated.has(race));
  useEffect(() => {
    celebrated.add(race);
    if (isNew) cue("win");
  }, []);
  return isNew && celebration();
}

/** @param {Wire.Room} room */
function timeLeft(room) {
  if (room.phase !== "running") return null; // the countdown is the racers' own
  if (room.you.stage !== "waiting") return h("p", null, t("Time left:"), " ", h(Clock, null));
  const [before, after] = t("The result comes when the others finish, in {time} at most.", { time: "\0" }).split("\0");
  return h("p", null, before, h(Clock, null), after);
}

/** @param {Wire.Room} room */
export function afterRun(room) {
  const [{ me }, { you }, missed] = [net, room, missedWords(room.race)];
  // For a moment: the board is on its way, or the word that the run is over.
  const isBetween = you.stage === "racing" && !room.paused;
  return [
    h(
      "section",
      { class: classes("felt verdict", showsBoards(room) && "brief") },
      isBetween ? h("h1", null, t("The race is on")) : headline(room),
      notes(you.notes),
      timeLeft(room),
      missed && h("p", { class: "alert", role: "alert" }, missed),
      !isBetween && row(offerControls(room)),
    ),
    liveBoards(room),
    h(
      "div",
      { class: "columns" },
      coursePanel(room),
      panel(t("Cards home"), me && quiet(placeWords(room, me)), progressBars(room), quiet(whoWaits(room))),
      chatPanel(room),
    ),
  ];
}
