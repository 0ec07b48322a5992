// The rounds that are over, one at a time: their pairings and scores.

import { h } from "preact";
import { useState } from "preact/hooks";
import { clock, halves } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { changedValue, select } from "../ui/controls.js";
import { isolated, linkedName, panel, pending, scrolling, tag } from "../ui/parts.js";
import { botsOf } from "./standings.js";

const LEADERS = 3; // in brief, besides the reader

/** @param {Wire.PastMatch} match @param {Wire.MatchResult} row */
function remark({ decided, bye, corrected }, { place, walkover, forfeit }) {
  if (!decided) return t("not finished");
  if (walkover) return t("{name} forfeits", { name: isolated(walkover.name) });
  if (bye) return place ? t("bye") : t("sits out");
  if (!place) return forfeit ? t("forfeit") : t("absent");
  return corrected ? t("corrected") : "";
}

/** @param {Wire.PastMatch} match @param {Wire.MatchResult & {bot: boolean}} row */
function resultRow(match, row) {
  const cell = (/** @type {View} */ content) => h("td", null, content);
  return h(
    "tr",
    { class: row.id === net.id ? "own" : "" },
    cell(!match.bye && (row.place ?? "–")),
    h("td", { class: "name" }, linkedName(row), tag(remark(match, row))),
    cell(h("b", null, halves(row.points))),
    cell(row.games.map((game) => h("div", null, game?.home ?? "–"))),
    cell(row.games.map((game) => h("div", null, clock(game?.time_ms || null, true)))),
  );
}

/** @param {Wire.Tournament} event @param {Wire.PastMatch[]} matches */
function results(event, matches) {
  const bots = botsOf(event);
  const header = ["#", t("Player"), t("Points"), t("Home"), t("Time")].map((cell) => h("th", { scope: "col" }, cell));
  const bodies = matches.map((match) =>
    h(
      "tbody",
      null,
      match.players.map((row) => resultRow(match, { ...row, bot: bots.has(row.id) })),
    ),
  );
  return scrolling(h("table", { class: "matches" }, h("thead", null, h("tr", null, header)), bodies));
}

/** It is asked for again when a correction, a new name or a moved entry changes the table's column for that round.
 * @param {Wire.Tournament} event @param {number} round */
function useRound({ tournament, standings, matches, rounds_over }, round) {
  const paired = standings.filter(({ rounds }) => rounds[round - 1] !== null);
  const column = paired.map(({ id, name, rounds }) => `${id} ${name} ${rounds[round - 1]}`).sort();
  const winners = matches.filter((match) => match.round === round).map(({ winner }) => winner); // a final has no column
  const inputs = [tournament, round, rounds_over, column, winners];
  return useLoad((ask) => ask("tournament_round", { tournament, round }), inputs);
}

/** @param {{event: Wire.Tournament}} props */
export function PastRounds({ event }) {
  const [chosen, choose] = useState(Infinity);
  const round = Math.min(chosen, event.rounds_over);
  const { value, problem } = useRound(event, round);
  const choices = Array.from({ length: event.rounds_over }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  const onChange = (/** @type {Event} */ change) => choose(Number(changedValue(change)));
  return panel(
    t("Results of round {number}", { number: round }),
    choices.length > 1 && select(t("Round:"), "past_round", choices, null, { value: `${round}`, onChange }),
    value ? results(event, value.matches) : pending(problem),
  );
}

/** The reader's match of the last round, since a league's next round opens the moment that it ends.
 * @param {{event: Wire.Tournament}} props */
export function OwnLastMatch({ event }) {
  const { value } = useRound(event, event.rounds_over);
  const own = value?.matches.find(({ players }) => players.some(({ id }) => id === net.id));
  if (!own) return null;
  const players = own.players.filter(({ id }, index) => index < LEADERS || id === net.id);
  return panel(
    t("Your result in round {number}", { number: event.rounds_over }),
    results(event, [{ ...own, players }]),
  );
}
