// What only the browser knows about the connection: a long sleep, a network that is back, and the other tabs.

import { onChangeElsewhere, recallJson, rememberJson } from "../basics/storage.js";
import { randomText } from "../net/connection.js";
import { net } from "./state.js";

const LONG_ABSENCE_MS = 5000;

/** A tab that is cut off would otherwise take moves for a seat that it has lost. */
function shareSeats() {
  let held = "";
  net.listeners.add(() => {
    const seat = net.room && net.seated && !net.unseated ? `${net.id} ${net.room.room}` : "";
    if (seat && seat !== held) rememberJson("seat", { seat, taken: randomText() });
    held = seat;
  });
  onChangeElsewhere("seat", () => held && recallJson("seat")?.seat === held && net.yieldSeat());
}

export function startLifeline() {
  let hiddenAt = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > LONG_ABSENCE_MS) net.reconnect();
  });
  addEventListener("online", () => net.reconnect());
  shareSeats();
}
