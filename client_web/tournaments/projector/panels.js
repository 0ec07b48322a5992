// What the projector shows. Every row is one line high, so that it is known how many fit.

import { h } from "preact";
import { halves } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { named, tag } from "../../ui/parts.js";
import { bracketSection, drawnMatches } from "../bracket.js";
import { aloneWords, matchesOf } from "../standings.js";
import { extraTime } from "../time_left.js";
import { Paged, pagedList } from "./paged_panel.js";

/** @typedef {Map<string, Wire.Attendance>} Attendances by player */

// In em.
const [BOX_HEIGHT, BOX_WIDTH, NAME_WIDTH, ROUND_WIDTH] = [2.55, 9.5, 19, 2];
const [LIST_WIDTH, LEADERS] = [24, 3];

/** Where a player of an open room is. @param {Wire.Attendance} [player] */
function note(player) {
  if (!player) return null;
  const { presence, home } = player;
  /** @type {Partial<Record<Wire.Presence, string>>} */
  const words = { absent: t("absent"), away: t("away") };
  const isWorthTick = presence === "finished" || presence === "checked_in";
  return [
    tag(words[presence], "warning"),
    (home !== null || isWorthTick) && h("b", { class: "home" }, isWorthTick && h("small", null, "✓ "), home),
  ];
}

/** @param {string} title @param {Wire.Person[]} people */
export const namesPanel = (title, people) => pagedList(title, people, (person) => named(person), 11);

/** With as many of the latest rounds as there is room for. Nothing until somebody has scored.
 * @param {Wire.Tournament} event */
export function standingsPanel(event) {
  if (!event.standings.some(({ points }) => points)) return null;
  /** @type {Partial<Record<Wire.EntryStatus, string>>} */
  const statuses = { withdrawn: t("withdrawn"), disqualified: t("disqualified") };
  return pagedList(
    t("Standings"),
    event.standings,
    (row, width) => {
      const rounds = row.rounds.map((points, index) =>
        h(row.dropped.includes(index + 1) ? "s" : "span", { class: "score" }, points === null ? "·" : halves(points)),
      );
      return [
        h("span", { class: "rank" }, row.place),
        named(row),
        tag(statuses[row.status]),
        rounds.slice(Math.max(0, rounds.length - Math.floor((width - NAME_WIDTH) / ROUND_WIDTH))),
        h("b", { class: "points" }, halves(row.points)),
      ];
    },
    LIST_WIDTH,
    LEADERS,
  );
}

/** Everybody on one deal. @param {Wire.Attendance[]} ordered @param {number} target */
export function racePanel(ordered, target) {
  return pagedList(
    t("This round"),
    ordered,
    (player) => [
      named(player),
      player.home !== null && h("progress", { max: target, value: player.home, "aria-label": player.name }),
      note(player),
    ],
    LIST_WIDTH,
    ordered[0].home ? LEADERS : 0,
  );
}

/** @param {Wire.Tournament} event @param {Attendances} attendances */
export function matchesPanel(event, attendances) {
  const rows = new Map(event.standings.map((row) => [row.id, row]));
  /** @param {Wire.Match} match @param {string} id */
  function side({ winner, finished, round, alone }, id) {
    const row = rows.get(id);
    if (!row) return h("p", { class: "out" }, alone && aloneWords(alone));
    if (!finished) return h("p", null, named(row), note(attendances.get(id)));
    if (winner) return h("p", { class: id === winner ? "winner" : "out" }, named(row));
    const points = row.rounds[round - 1] ?? null;
    return h("p", null, named(row), points !== null && halves(points));
  }
  return pagedList(t("Matches"), matchesOf(event), (match) => [
    side(match, match.players[0]),
    extraTime(match),
    side(match, match.players[1]),
  ]);
}

/** The rounds that matter now: from this one on, and earlier ones as the final comes into view.
 * @param {Wire.Tournament} event @param {Attendances} attendances */
export function bracketPanel(event, attendances) {
  /** @param {import("./paged_panel.js").Space} space */
  function fill({ width, height }) {
    const halvings = Math.max(0, Math.floor(Math.log2(height / BOX_HEIGHT)));
    const depth = Math.max(1, Math.min(halvings + 1, Math.floor(width / BOX_WIDTH)));
    const first = Math.max(drawnMatches(event)[0].round, Math.min(event.round, event.rounds - depth + 1));
    const last = Math.min(event.rounds, first + depth - 1);
    const parts = 2 ** Math.max(0, event.rounds - first - halvings);
    const noteOn = (/** @type {string} */ id) => note(attendances.get(id));
    const page = (/** @type {number} */ part) => bracketSection(event, { first, last, part, parts }, noteOn);
    return { count: parts, page };
  }
  return h(Paged, { key: "bracket", title: t("Bracket"), kind: "tree", fill });
}
