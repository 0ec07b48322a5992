// Blocks are kept by the server. Those whom this browser once muted for itself are handed over to it.
import { Refusal, refusedWith } from "../basics/refusal.js";
import { recall } from "../basics/storage.js";
import { keepOldMutes, oldMutes } from "../net/old_storage.js";
import { net } from "../shell/state.js";

/** @param {string} player */
export const isBlocked = (player) => Boolean(net.account?.blocked.some(({ id }) => id === player));

export async function handOverMutes() {
  const muted = oldMutes();
  try {
    while (muted.length) {
      await net.until(() => net.welcome && net.welcome.token === recall("token"));
      await net.request("block", { player: muted[0] }).catch((error) => {
        if (!(error instanceof Refusal) || refusedWith(error, "limit", "bad_token", "banned")) throw error;
      });
      muted.shift();
      keepOldMutes(muted);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // the rest go at the next visit
  }
}
