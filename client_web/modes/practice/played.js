// Games that were finished with no server. Each is kept until the server has put it in the player's history.

import { Refusal, refusedWith } from "../../basics/refusal.js";
import { forget, keysStarting, recallJson, rememberJson } from "../../basics/storage.js";
import { sleep } from "../../basics/timing.js";
import { identity } from "../../players/identity.js";
import { mayTakeNameless, NAMELESS } from "../../players/nameless.js";
import { tell } from "../../shell/notices.js";
import { net, redraw } from "../../shell/state.js";

const RETRY_MS = 20000;

export const owner = () => net.id || identity.own?.id || NAMELESS;

/** Their keys, the oldest first. @param {string} player */
export const playedGames = (player) => keysStarting(`played ${player} `).sort();

/** The races that they have become, by key. @type {Map<string, string>} */
export const racesOfPlayed = new Map();

/** @param {Wire.OfflineGame} game @returns {string} its key */
export function keepPlayed(game) {
  const key = `played ${owner()} ${Date.now()}`;
  rememberJson(key, game);
  sendPlayed();
  return key;
}

let sending = Promise.resolve();

/** One at a time, and in order. */
export function sendPlayed() {
  sending = sending.then(sendEach);
  return sending;
}

async function sendEach() {
  const player = net.id;
  const owners = mayTakeNameless() ? [NAMELESS, player] : [player];
  for (const key of player ? owners.flatMap(playedGames) : []) {
    const game = recallJson(key); // another tab may have sent it
    if (!net.online || net.id !== player) return;
    try {
      if (game) racesOfPlayed.set(key, (await net.request("practice_played", { game })).race);
      forget(key);
      redraw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "limit") return void sleep(RETRY_MS).then(sendPlayed);
      if (refusedWith(error, "bad_move", "bad_settings", "bad_frame")) {
        forget(key); // it is damaged, and would be refused for ever
        tell(error.message);
      }
    }
  }
}

export function startSendingPlayed() {
  let sentFor = "";
  net.listeners.add(() => {
    const player = net.online ? net.id : "";
    if (player && player !== sentFor) sendPlayed();
    sentFor = player;
  });
}
