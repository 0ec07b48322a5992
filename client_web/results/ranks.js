// The rows of a leaderboard.

import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { net } from "../shell/state.js";
import { grid, linkedName, quiet, tag } from "../ui/parts.js";

/** @param {string} board @param {Wire.Rank} rank */
function figure(board, rank) {
  if (board === "fastest") return clock(rank.value, true);
  if (board === "best") return `${rank.value} · ${clock(rank.time_ms, true)}`;
  return board === "daily" ? `${rank.value}/96 · ${clock(rank.time_ms, true)}` : rank.value;
}

/** @param {Wire.Leaderboard} reply @param {string} title */
export function ranks({ board, rows, you }, title) {
  const all = you && !rows.some(({ id }) => id === you.id) ? [...rows, you] : rows;
  if (!all.length) return quiet(t("{board}: nobody is on this board yet.", { board: title }));
  const cells = all.map((rank) => [
    rank.rank,
    [linkedName(rank), tag(rank.provisional && t("provisional"))],
    figure(board, rank),
  ]);
  const own = all.findIndex(({ id }) => id === net.id);
  const why = t("A rating is provisional until it rests on five races and three rivals.");
  return [grid(["#", t("Player"), title], cells, own), all.some(({ provisional }) => provisional) && quiet(why)];
}
