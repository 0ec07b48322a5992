// Cards home over time, for every player.

import { h } from "preact";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { named } from "../ui/parts.js";

const MOST_LINES = 8;

/** @param {Wire.Standing[]} standings @param {Wire.Race["curves"]} curves @param {string} own @param {number | null} cursorMs */
export function chart(standings, curves, own, cursorMs = null) {
  const shown = standings.filter((row, index) => curves[row.id] && (index < MOST_LINES - 1 || row.id === own));
  const end = Math.max(1000, ...shown.map((row) => curves[row.id].at(-1)?.[0] ?? 0));
  const most = Math.max(1, ...shown.flatMap((row) => curves[row.id].map(([, home]) => home)));
  const top = Math.min(96, Math.ceil(most / 4) * 4);
  const y = (/** @type {number} */ home) => (96 - (home / top) * 96).toFixed(1);
  const x = (/** @type {number} */ ms) => ((Math.min(ms, end) / end) * 400).toFixed(1);
  const lines = shown.map((row, index) =>
    h("path", {
      class: `line-${index}`,
      d: `M0 96${curves[row.id].map(([ms, home]) => `H${x(ms)}V${y(home)}`).join("")}H400`,
    }),
  );
  return h(
    "figure",
    { class: "chart" },
    h("div", { class: "axis" }, h("span", null, top), h("span", null, top / 2), h("span", null, "0")),
    h(
      "svg",
      { viewBox: "0 0 400 96", preserveAspectRatio: "none", role: "img", "aria-label": t("Cards home over time") },
      h("path", { class: "rule", d: "M0 0H400M0 48H400M0 96H400" }),
      lines.reverse(),
      cursorMs !== null && h("path", { class: "cursor", d: `M${x(cursorMs)} 0V96` }),
    ),
    h("div", { class: "end" }, clock(end)),
    h(
      "figcaption",
      null,
      shown.map((row, index) => h("span", { class: `legend line-${index}` }, named(row))),
    ),
  );
}
