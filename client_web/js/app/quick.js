// Race now: joining the queue, and being carried from any page to the race.
import { t } from "../language.js";
import { tell } from "./notices.js";
import { usualBot, usualMode } from "./preferences.js";
import { go } from "./router.js";
import { net } from "./state.js";

const WAIT_SECONDS = 7; // ten, with the countdown
let isCancelling = false;

/** @param {Ask} ask @param {number | null} wait null for a person only */
export const raceNow = (ask, wait = WAIT_SECONDS, mode = usualMode()) =>
  ask("quick", { mode, wait, level: usualBot() });

/** @param {Ask} ask */
export async function stopWaiting(ask) {
  isCancelling = true;
  await ask("quick_cancel").finally(() => {
    isCancelling = false;
  });
}

export function startFollowingQueue() {
  let wasQueued = false;
  net.listeners.add((message) => {
    const hasEnded = wasQueued && !net.queued;
    wasQueued = net.queued !== null;
    if (hasEnded && message?.type === "room") go(`/r/${message.room}`);
    else if (hasEnded && message?.type === "queued" && !isCancelling) tell(t("You are no longer waiting."));
  });
}
