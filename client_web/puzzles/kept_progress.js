// Progress is kept in this browser, and with a player's account whenever the server can be reached.
import { useEffect } from "preact/hooks";
import { unlessRefusal } from "../basics/refusal.js";
import { forget, recallJson, rememberJson } from "../basics/storage.js";
import { sleep } from "../basics/timing.js";
import { identity } from "../players/identity.js";
import { mayTakeNameless, NAMELESS } from "../players/nameless.js";
import { net, redraw } from "../shell/state.js";
import { NO_PROGRESS, progressAfter } from "./progress.js";

/** @typedef {{progress: import("./progress.js").Progress, unsent: Wire.PuzzleTry[]}} Kept */

const TRIES_A_REQUEST = 100;
const FIRST_FETCH_MS = 1500;
let isSending = false;

const owner = () => identity.own?.id ?? NAMELESS;
/** @param {string} player @returns {Kept} */
const keptFor = (player) => recallJson(`puzzles ${player}`) ?? { progress: NO_PROGRESS, unsent: [] };
/** @param {string} player @param {Kept} kept */
const keep = (player, kept) => rememberJson(`puzzles ${player}`, kept);

/** @param {string} player */
export const hasUnsentTries = (player) => keptFor(player).unsent.length > 0;

/** @param {string} player @param {Wire.PuzzleTry[]} tries */
function add(player, tries) {
  const { progress, unsent } = keptFor(player);
  keep(player, { progress: tries.reduce(progressAfter, progress), unsent: [...unsent, ...tries] });
}

export function ownProgress() {
  const [player, { unsent }] = [owner(), keptFor(NAMELESS)];
  if (player !== NAMELESS && unsent.length && mayTakeNameless()) {
    add(player, unsent);
    forget(`puzzles ${NAMELESS}`);
  }
  return keptFor(player).progress;
}

/** @param {Wire.PuzzleTry} one */
export function count(one) {
  const before = ownProgress();
  if (progressAfter(before, one) === before) return;
  add(owner(), [one]);
  sendTries();
}

/** It also fetches what was played on other devices. */
export async function sendTries() {
  const player = owner();
  if (isSending || !net.online || player === NAMELESS || net.id !== player) return;
  isSending = true;
  try {
    do {
      const tries = keptFor(player).unsent.slice(0, TRIES_A_REQUEST);
      const counted = await net.request("puzzle_progress", { tries });
      if (net.id !== player) break;
      // By their contents, since another tab may have sent some of them too.
      const sent = new Set(tries.map((one) => JSON.stringify(one)));
      const unsent = keptFor(player).unsent.filter((one) => !sent.has(JSON.stringify(one)));
      keep(player, { progress: unsent.reduce(progressAfter, counted), unsent });
      redraw();
    } while (keptFor(player).unsent.length);
  } catch (error) {
    unlessRefusal(error);
  } finally {
    isSending = false;
  }
}

/** On a device that is new to a player, their rating is worth a moment's wait. */
export async function firstFetch() {
  const player = owner();
  if (player === NAMELESS || recallJson(`puzzles ${player}`)) return;
  const fetched = net.until(() => net.online && net.id === player).then(sendTries, unlessRefusal);
  await Promise.race([fetched, sleep(FIRST_FETCH_MS)]);
}

export function useProgress() {
  useEffect(() => {
    sendTries();
  }, [net.id, net.online, owner()]);
  return ownProgress();
}
