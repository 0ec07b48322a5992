// Two runs of one deal, at the same moment of their clocks.

import { h } from "preact";
import { useState } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { scoreOf } from "../game/rules.js";
import { tableScreen } from "../table/screen.js";
import { Table } from "../table/table.js";
import { button, changedValue, iconButton } from "../ui/controls.js";
import { named } from "../ui/parts.js";

/** @typedef {{person: Wire.Standing, games: Game[], times: number[]}} Run */

/** @param {{runs: Run[], onClose: () => void, top: View}} props */
export function SideBySide({ runs, onClose, top }) {
  const moments = [...new Set([0, ...runs.flatMap(({ times }) => times)])].sort((a, b) => a - b);
  const [index, setIndex] = useState(0);
  const [chosen, choose] = useState(0); // where the screen has room for only one
  const sides = runs.map(({ person, games, times }) => {
    const game = games[index && times.filter((time) => time <= moments[index]).length];
    return { game, label: () => [named(person), " ", h("strong", { class: "home" }, scoreOf(game))] };
  });
  const flips = sides.map(({ label }, side) =>
    button(label(), () => choose(side), { "aria-pressed": side === chosen }),
  );
  const tables = sides.map(({ game, label }, side) =>
    h(
      "section",
      { class: side === chosen ? "chosen" : null },
      h("p", null, label()),
      h(Table, { game, picked: null, targets: [] }),
    ),
  );
  const last = moments.length - 1;
  const onInput = (/** @type {Event} */ event) => setIndex(Number(changedValue(event)));
  return tableScreen({
    kind: "replay",
    title: t("Compare"),
    top: [iconButton("left", t("Close"), onClose), h("strong", { class: "clock" }, clock(moments[index])), top],
    table: h("div", { class: "beside" }, h("div", { class: "flip" }, flips), tables),
    buttons: [
      iconButton("left", t("back"), () => setIndex(index - 1), { repeats: true, disabled: index === 0 }),
      h("input", { type: "range", min: 0, max: last, value: index, "aria-label": t("Time"), onInput }),
      iconButton("right", t("next"), () => setIndex(index + 1), { repeats: true, disabled: index === last }),
    ],
  });
}
