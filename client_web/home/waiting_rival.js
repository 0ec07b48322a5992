// Somebody is waiting in Race now, and one press joins them.

import { t } from "../basics/language.js";
import { raceNow } from "../modes/quick.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { modeCalled, usualMode } from "../shell/preferences.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/parts.js";

/** At the player's usual way to play, if there is a choice. @param {Wire.Overview} overview */
export function waitingRival({ waiting_for }) {
  const names = [usualMode(), ...Object.keys(waiting_for)];
  const mode = modeCalled(names.find((name) => waiting_for[name]) ?? null);
  if (!mode) return null;
  const words = t("Somebody is waiting to play {mode}. Race them", { mode: modeTitle(mode) });
  return button([words, icon("right")], (ask) => raceNow(ask, undefined, mode), { class: "main waiting-rival" });
}
