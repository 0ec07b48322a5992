// Playing alone: a room of one, which starts at once and has all day.
import { SETTINGS } from "../generated/protocol.js";
import { t } from "../language.js";
import { refusedWith } from "../refusal.js";
import { recall, remember } from "../storage.js";
import { openDialog } from "./dialogs.js";
import { go } from "./router.js";
import { net } from "./state.js";

/** The last one is given up first, so that they never use up the player's seats.
 * @param {Ask} ask @param {Wire.Settings} settings */
export async function practise(ask, settings) {
  const last = await enterLast(ask);
  if (last?.phase !== "running" || !net.me?.moves) return begin(ask, settings, last !== null);
  const submit = (/** @type {Ask} */ again) => begin(again, settings, true);
  openDialog({ title: t("Give up the practice that you have under way?"), submit, confirm: t("Start") });
}

/** @param {Ask} ask @param {Wire.Settings} settings @param {boolean} isInLast */
async function begin(ask, settings, isInLast) {
  if (isInLast) await ask("leave");
  const own = { countdown: 0, time_limit: SETTINGS.time_limit.most, max_players: 1 };
  const { room } = await ask("create", { settings: { ...settings, ...own } });
  remember(`practice ${net.id}`, room);
  await ask("start");
  go(`/r/${room}`);
}

/** @param {Ask} ask @param {Wire.Settings} settings for a new one, if none is under way */
export async function practiseOn(ask, settings) {
  const last = await enterLast(ask);
  if (last?.phase === "running") go(`/r/${last.room}`);
  else await begin(ask, settings, last !== null);
}

/** @param {Ask} ask */
async function enterLast(ask) {
  const room = recall(`practice ${net.id}`);
  try {
    return room ? await ask("join", { room }) : null;
  } catch (error) {
    if (refusedWith(error, "no_such_room")) return null;
    throw error;
  }
}
