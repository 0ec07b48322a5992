// A race may have ended while no tab had it open. Its player is told of the moves that it never got.

import { unlessRefusal } from "../basics/refusal.js";
import { net, redraw } from "./state.js";

/** @param {Wire.Overview} overview */
async function countMissedMoves({ rooms }) {
  for (const race of net.keeper.races(net.id)) {
    if (rooms.some((seat) => seat.race === race && seat.phase !== "finished")) continue;
    await net.request("race", { race }).then(({ result }) => net.countMissed(result), unlessRefusal);
  }
  redraw();
}

/** Once for each connection. */
export function startCountingMissedMoves() {
  let isDue = false;
  net.listeners.add((message) => {
    if (message?.type === "welcome") isDue = true;
    if (message?.type !== "overview" || !isDue) return;
    isDue = false;
    countMissedMoves(message);
  });
}
