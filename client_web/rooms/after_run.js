// A race that is still running, for somebody who has finished or who only watches.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { inOrder, isOpenRun } from "../game/places.js";
import { practise } from "../modes/practice.js";
import { raceAgain } from "../modes/quick.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { celebration } from "../table/cards.js";
import { Clock } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { isolated, linkButton, panel, quiet, row } from "../ui/parts.js";
import { chatPanel } from "./chat.js";
import { progressBars, whoWaits } from "./players.js";
import { missedWords, owesFirstMove } from "./race_news.js";

const BARS_SHOWN = 32;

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

/** @param {string} view */
export const viewPath = (view) => `${location.pathname}?view=${view}`;

/** @param {Wire.Room} room @param {Wire.Player} me */
function ownRun(room, me) {
  const last = room.players.find(({ id }) => id === room.may_peek);
  const [before, after] = t("The result comes when the others finish, in {time} at most.", { time: "\0" }).split("\0");
  const missed = missedWords(room.race);
  return [
    h("h1", null, me.state === "won" ? t("You won") : t("{count} cards home", { count: me.best })),
    owesFirstMove(room) && h("p", null, t("Here a player who makes no move in the first minute is stopped.")),
    h("p", null, before, h(Clock, { of: "room" }), after),
    missed && h("p", { class: "alert", role: "alert" }, missed),
    row(
      last && linkButton(t("Watch {name}", { name: isolated(last.name) }), viewPath("peek"), "main"),
      linkButton(t("Look through your game"), viewPath("run")),
      button(t("Practise meanwhile"), practise),
      room.kind === "quick" && button(t("Race again"), (ask) => raceAgain(ask, room)),
    ),
  ];
}

/** @param {Wire.Room} room */
function onlooking(room) {
  const isLate = net.seated && !net.me;
  return [
    h("h1", null, room.paused ? t("The organiser has paused the race.") : t("The race is on")),
    h("p", null, t("Time left:"), " ", h(Clock, { of: "room" })),
    isLate && h("p", { role: "status" }, t("You are seated at the rematch.")),
  ];
}

/** @param {Wire.Room} room */
export function afterRun(room) {
  const { me } = net;
  const hasFinished = me && net.seated && !isOpenRun(me);
  const waiting = whoWaits(room);
  return [
    h("section", { class: "felt verdict" }, hasFinished ? ownRun(room, me) : onlooking(room)),
    h(
      "div",
      { class: "columns" },
      panel(
        t("Cards home"),
        progressBars(room, inOrder(room.players).slice(0, BARS_SHOWN)),
        waiting && quiet(waiting),
        room.host === net.id && net.seated && !room.tournament && row(button(t("End the race"), (ask) => ask("end"))),
      ),
      chatPanel(room),
    ),
  ];
}
