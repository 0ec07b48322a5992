// Race now: joining the queue, and being carried from any page to the race.
import { t } from "../basics/language.js";
import { recallInTab, rememberInTab } from "../basics/storage.js";
import { ownRung } from "../rooms/bots.js";
import { tell } from "../shell/notices.js";
import { firstBot, modeCalled, usualMode } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { net } from "../shell/state.js";
import { attempt } from "../shell/tasks.js";

const WAIT_SECONDS = 7; // ten, with the countdown
let isCancelling = false;

/** @param {Ask} ask @param {number | null} wait null for a person only */
export async function raceNow(ask, wait = WAIT_SECONDS, mode = usualMode()) {
  return ask("quick", { mode, wait, level: (await ownRung(ask)) ? null : firstBot() });
}

/** @param {Ask} ask */
export async function stopWaiting(ask) {
  isCancelling = true;
  await ask("quick_cancel").finally(() => {
    isCancelling = false;
  });
}

/** A wait for a person can be long, so it outlasts a reload of its tab. @param {string | null} mode */
const noteWait = (mode) => rememberInTab("waiting", mode);

export function resumeWait() {
  const mode = modeCalled(recallInTab("waiting"));
  if (mode) attempt((ask) => raceNow(ask, null, mode));
}

export function startFollowingQueue() {
  let wasQueued = false;
  net.listeners.add((message) => {
    if (wasQueued || net.queued) noteWait(net.queued?.remaining_ms === null ? net.queued.mode : null);
    const hasEnded = wasQueued && !net.queued;
    wasQueued = net.queued !== null;
    if (hasEnded && message?.type === "room") go(`/r/${message.room}`);
    else if (hasEnded && ["queued", "signed_out"].includes(message?.type ?? "") && !isCancelling)
      tell(t("You are no longer waiting."));
  });
}
