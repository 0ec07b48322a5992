// The leaderboards. The address says which, and under what rules.

import { h } from "../../vendor/preact.js";
import { replace, route } from "../app/router.js";
import { net } from "../app/state.js";
import { useLoad } from "../app/tasks.js";
import { changedValue, select } from "../components/controls.js";
import { framed } from "../components/frame.js";
import { grid, panel, pending, quiet } from "../components/parts.js";
import { presetCalled, presetChoices } from "../components/settings.js";
import { clock } from "../figures.js";
import { labelOf, t } from "../language.js";

/** @param {string} board @param {Wire.Rank} rank */
function figure(board, rank) {
  if (board === "fastest") return clock(rank.value, true);
  return board === "daily" ? `${rank.value}/96 · ${clock(rank.time_ms, true)}` : rank.value;
}

/** @param {Wire.Leaderboard} reply @param {string} title */
function ranks({ board, rows, you }, title) {
  const all = you && !rows.some(({ id }) => id === you.id) ? [...rows, you] : rows;
  if (!all.length) return quiet(t("{board}: nobody is on this board yet.", { board: title }));
  const cells = all.map((rank) => [rank.rank, h("bdi", null, rank.name), figure(board, rank)]);
  return grid(
    ["#", t("Player"), title],
    cells,
    all.findIndex(({ id }) => id === net.id),
  );
}

export function LeaderboardsPage() {
  /** @type {Record<Wire.BoardName, string>} */
  const titles = { rating: t("Rating"), wins: t("Wins"), fastest: t("Fastest"), daily: t("Daily deal") };
  const [boards, { query }] = [/** @type {Wire.BoardName[]} */ (Object.keys(titles)), route()];
  const board = boards.find((name) => name === query.get("board")) ?? "rating";
  const preset = presetChoices().find(([name]) => name === query.get("rules"))?.[0] ?? "standard";
  const { value, problem } = useLoad(
    (ask) => ask("leaderboard", { board, limit: 100, rules: presetCalled(preset) }),
    [board, preset, net.id],
  );
  /** @param {string} name @param {string} rules */
  const pathTo = (name, rules) => `/leaderboards?board=${name}${rules === "standard" ? "" : `&rules=${rules}`}`;
  const tabs = boards.map((name) =>
    h("a", { href: pathTo(name, preset), "aria-current": name === board ? "true" : null }, titles[name]),
  );
  const onChange = (/** @type {Event} */ event) => replace(pathTo(board, changedValue(event)));
  return framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, t("Leaderboards")),
      panel(
        null,
        h("nav", { class: "tabs", "aria-label": t("Leaderboards") }, tabs),
        board === "fastest" && select(t("Rules"), "preset", presetChoices(), preset, { value: preset, onChange }),
        value ? ranks(value, labelOf(titles, value.board)) : pending(problem),
      ),
    ),
  );
}
