// A race may have ended while no tab had it open. Its player is told of the moves that it never got.

import { unlessRefusal } from "../basics/refusal.js";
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

/** Once for each connection, and on leaving a room whose seat was lost. */
export function startCountingMissedMoves() {
  let isDue = false;
  onNavigation.add(() => net.unseated && net.overview && countMissedMoves(net.overview));
  net.listeners.add((message) => {
    if (message?.type === "welcome") isDue = true;
    if (message?.type !== "overview" || !isDue) return;
    isDue = false;
    countMissedMoves(message);
  });
}
