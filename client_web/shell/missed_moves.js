// Moves that were saved by a tab that has closed. They are sent while their race is open, and else reported.

import { t } from "../basics/language.js";
import { unlessRefusal } from "../basics/refusal.js";
import { announce } from "./notices.js";
import { onNavigation, route } from "./router.js";
import { net, redraw } from "./state.js";

/** @param {Wire.Overview} overview */
async function countMissedMoves({ rooms }) {
  for (const race of net.keeper.races(net.id)) {
    const isInView = race === net.room?.race && ["r", "t"].includes(route().page); // its own page tells of them
    if (isInView || rooms.some((seat) => seat.race === race && seat.phase !== "finished")) continue;
    await net.request("race", { race }).then(({ result }) => net.countMissed(result), unlessRefusal);
  }
  redraw();
}

/** The races whose waiting moves the player has been told of. @type {Set<string>} */
const told = new Set();

/** It takes the seat from no other window, and no page out of its own room. @param {Wire.Overview} overview */
function sendSavedMoves({ rooms }) {
  for (const { room, race, kind, racing, attended } of rooms) {
    const isElsewhere = racing && kind !== "practice" && race !== net.room?.race && !["r", "t"].includes(route().page);
    if (!isElsewhere || !net.keeper.load(net.id, race)) continue;
    if (route().page === "" && !(attended || net.room || document.hidden)) {
      net.request("join", { room }).catch(unlessRefusal);
      return;
    }
    if (!told.has(race)) announce(t("Your last moves are not sent yet. Go back to the race to send them."));
    told.add(race);
  }
}

/** Once for each connection, and on leaving a room whose seat was lost. */
export function startCountingMissedMoves() {
  let isDue = false;
  onNavigation.add(() => net.unseated && net.overview && countMissedMoves(net.overview));
  net.listeners.add((message) => {
    if (message?.type === "welcome") isDue = true;
    if (message?.type !== "overview") return;
    sendSavedMoves(message);
    if (isDue) countMissedMoves(message);
    isDue = false;
  });
}
