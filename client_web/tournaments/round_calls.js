// Wherever the player is, their round finds them.

import { unlessRefusal } from "../basics/refusal.js";
import { forget, recall, remember } from "../basics/storage.js";
import { sleep } from "../basics/timing.js";
import { isOn, isOpenRun } from "../game/places.js";
import { isAtPageOf, pathOf } from "../shell/calls.js";
import { dialogs } from "../shell/dialogs.js";
import { cleanCode, go, route } from "../shell/router.js";
import { net, onChange } from "../shell/state.js";

const HEAD_START_MS = 2000;
/** The tournaments that are calling, and whether that time is up. @type {Map<string, boolean>} */
const calling = new Map();

/** Time for another device to take the seat. The overview is then asked for, since the one that we have may be older. */
export async function giveHeadStart() {
  await sleep(HEAD_START_MS);
  await net.request("overview").catch(unlessRefusal);
}

/** One of the player's windows is in their seat there. @param {string | null} [code] */
export const isAttended = (code) =>
  Boolean(net.overview?.rooms.some(({ room, attended }) => attended && room === code));

/** A race, a check-in and an organiser's form are never left. */
function isBusy() {
  const [{ page, id }, { room, me }] = [route(), net];
  const isRacing = room?.kind !== "practice" && isOn(room) && me !== undefined && isOpenRun(me);
  const isCheckedIn = page === "t" && room?.phase === "lobby" && room.tournament === cleanCode(id) && !room.deadline;
  const isTyping = dialogs.some(({ lasts }) => lasts);
  return document.hidden || ["p", "o"].includes(page) || isTyping || (net.seated && (isRacing || isCheckedIn));
}

/** @param {string[]} codes */
function noteCalling(codes) {
  for (const code of calling.keys()) {
    if (codes.includes(code)) continue;
    calling.delete(code);
    forget(`carried ${code}`); // the round may have another game
  }
  for (const code of codes) {
    if (calling.has(code)) continue;
    calling.set(code, false);
    giveHeadStart().then(() => {
      if (calling.has(code)) calling.set(code, true);
      carry();
    });
  }
}

/** Once for each game, so that the player can look at the rules meanwhile. Never onto a seat that is taken. */
function carry() {
  if (!net.overview) return;
  const { calls, tournaments } = net.overview;
  const rounds = calls.filter(({ page, kind, urgent }) => page === "t" && urgent && kind !== "result");
  noteCalling(rounds.map(({ code }) => code));
  for (const call of rounds) {
    const event = tournaments.find(({ tournament }) => tournament === call.code);
    const [key, game] = [`carried ${call.code} ${net.id}`, `${event?.round}`];
    const isThere = isAtPageOf(call) || isAttended(event?.room);
    if (recall(key) === game || (!isThere && (isBusy() || !calling.get(call.code)))) continue;
    remember(key, game);
    if (!isThere) return go(pathOf(call));
  }
}

export function startCarryingToRounds() {
  onChange.add(carry);
  document.addEventListener("visibilitychange", carry);
}
