// A season: the editions of one event, added up.

import { h } from "preact";
import { useLoad } from "../app/tasks.js";
import { t } from "../language.js";
import { panel, pending, quiet } from "./parts.js";
import { shareRow } from "./sharing.js";
import { placings } from "./standings.js";
import { exported } from "./tournament_files.js";

/** @param {{event: Wire.Tournament}} props */
export function Season({ event: { tournament, phase, options, standings, next_edition } }) {
  const outcome = phase === "finished" && standings.map(({ id, place }) => id + place).join();
  const { value, problem } = useLoad(
    (ask) => ask("tournament_season", { tournament }),
    [tournament, outcome, options.season_best, next_edition],
  );
  return value ? seasonPanel(tournament, value) : panel(t("Season"), pending(problem));
}

/** @param {string} tournament any of its editions @param {Wire.Season} value */
export function seasonPanel(tournament, value) {
  const columns = value.editions.map((code, index) =>
    h("a", { href: `/t/${code}`, title: value.names[index] }, `№${index + 1}`),
  );
  return panel(
    t("Season"),
    value.standings.length ? placings(value.standings, columns) : quiet(t("No edition has finished yet.")),
    quiet([
      t("An edition gives a point for playing, and one for each player placed below."),
      value.best && ` ${t("Editions that count in the season: {number}.", { number: value.best })}`,
    ]),
    shareRow({
      link: `/s/${tournament}`,
      embed: `/s/${tournament}`,
      markdown: (ask) => exported(ask, { tournament, format: "markdown", season: true }),
    }),
  );
}
