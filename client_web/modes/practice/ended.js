// The result of a practice that has ended with no server.

import { h } from "preact";
import { clock } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { gameFrom, gamesAlong, homeOf } from "../../game/rules.js";
import { identity } from "../../players/identity.js";
import { installOffer } from "../../pocket/installing.js";
import { Celebration } from "../../rooms/after_run.js";
import { net } from "../../shell/state.js";
import { offerName } from "../../shell/tasks.js";
import { button } from "../../ui/controls.js";
import { linkButton, row } from "../../ui/parts.js";
import { racesOfPlayed } from "./played.js";
import { nextPractice } from "./table.js";

/** @param {string | undefined} race */
function whereItGoes(race) {
  if (race) return t("It is in your history now.");
  return net.welcome || identity.own
    ? t("It joins your history when the server is back.")
    : t("It joins your history once you have a name.");
}

/** As the server will score it: the most cards that were home, and when.
 * @param {{kept: import("./kept_game.js").KeptGame, key: string}} ended */
export function endedHere({ kept: { start, played }, key }) {
  const homes = gamesAlong(gameFrom(start, /** @type {Wire.Rules} */ (played.rules), played.target), played.moves).map(
    homeOf,
  );
  const [best, race] = [Math.max(...homes), racesOfPlayed.get(key)];
  const verdict = h(
    "section",
    { class: "felt verdict" },
    h("h1", null, best === 96 ? t("All 96 cards home") : t("{count} cards home", { count: best })),
    best > 0 && h("p", null, clock(played.times[homes.indexOf(best) - 1], true)),
    h("p", { role: "status" }, whereItGoes(race)),
    row(
      nextPractice(),
      race && net.server?.solver && linkButton(t("Review"), `/v/${race}?review`),
      race && linkButton(t("Missed chains"), `/puzzle?race=${race}`),
      net.online && !net.welcome && button(t("Choose a name"), offerName),
    ),
  );
  return h("main", null, best >= played.target && h(Celebration, { key, race: key }), verdict, installOffer(key));
}
