// A tournament's state, standings, matches and bracket.

import { h } from "../../vendor/preact.js";
import { net } from "../app/state.js";
import { halves } from "../figures.js";
import { labelOf, t } from "../language.js";
import { Clock } from "./clock.js";
import { grid, linkButton, quiet, scrolling, tag } from "./parts.js";

/** @returns {Record<Wire.FormatName, string>} */
export const formatLabels = () => ({
  series: t("series"),
  swiss: t("Swiss"),
  knockout: t("knockout"),
  round_robin: t("round robin"),
});

/** @param {Wire.Tournament} event */
export function heading(event) {
  /** @type {Record<Wire.Step, string>} */
  const steps = {
    registration: t("waiting for the organiser to start"),
    preparing: t("preparing the deal"),
    check_in: t("check-in"),
    racing: t("racing"),
    break: t("between rounds"),
    over: event.cancelled ? t("cancelled") : t("finished"),
  };
  const round = event.round > 0 && t("round {number} of {rounds}", { number: event.round, rounds: event.rounds });
  return h(
    "section",
    { class: "felt event" },
    h(
      "div",
      null,
      h("h1", null, h("bdi", null, event.name)),
      h(
        "p",
        null,
        [labelOf(formatLabels(), event.format), round, event.paused ? t("paused") : labelOf(steps, event.step)]
          .filter(Boolean)
          .join(" · "),
      ),
      event.announcement && h("p", { class: "announcement", role: "status" }, h("bdi", null, event.announcement)),
    ),
    event.remaining_ms !== null && h(Clock, { of: "tournament" }),
  );
}

/** @param {Wire.Tournament} event */
export function standings(event) {
  if (!event.standings.length) return quiet(t("Nobody has entered yet."));
  /** @type {Record<Wire.EntryStatus, string>} */
  const statuses = {
    active: "",
    applied: "",
    withdrawn: t("withdrawn"),
    disqualified: t("disqualified"),
    resting: t("not paired"),
  };
  const rows = event.standings.map((row) => {
    const status = labelOf(statuses, row.status);
    const rounds = row.rounds.map((points, index) =>
      points === null ? "·" : h(row.dropped.includes(index + 1) ? "s" : "span", null, halves(points)),
    );
    return [
      event.round ? row.place : "",
      [h("bdi", null, row.name), tag(status)],
      h("b", null, halves(row.points)),
      ...rounds,
    ];
  });
  const rounds = event.standings[0].rounds.map((_, index) => t("R{number}", { number: index + 1 }));
  return grid(
    ["#", t("Player"), t("Points"), ...rounds],
    rows,
    event.standings.findIndex((row) => row.id === net.id),
  );
}

/** @param {Wire.Tournament} event */
const namesOf = (event) => new Map(event.standings.map((row) => [row.id, row.name]));

/** @param {Wire.Tournament} event */
export function matches(event) {
  const names = namesOf(event);
  const rows = event.matches
    .filter((match) => match.round === event.round && !match.void)
    .map((match) => [
      match.players.length > 2
        ? t("everyone")
        : match.players.map((id, index) => [index > 0 && " — ", h("bdi", null, names.get(id))]),
      match.room === null ? t("bye") : match.finished ? t("finished") : linkButton(t("Watch"), `/w/${match.room}`),
    ]);
  return rows.length > 0 && grid([t("Players"), t("State")], rows);
}

/** @param {Wire.Tournament} event */
export function bracket(event) {
  const drawn = event.matches.filter((match) => match.slot !== null);
  if (!drawn.length) return null;
  const [names, first] = [namesOf(event), drawn[0].round];
  const at = new Map(drawn.map((match) => [`${match.round} ${match.slot}`, match]));
  /** @param {number} round @param {number} slot */
  function box(round, slot) {
    const match = at.get(`${round} ${slot}`);
    const players = match?.players ?? [0, 1].map((side) => at.get(`${round - 1} ${2 * slot + side}`)?.winner);
    const lines = [0, 1].map((side) =>
      h(
        "bdi",
        { class: match?.winner && players[side] === match.winner ? "winner" : "" },
        names.get(players[side] ?? "") ?? (match ? t("bye") : "…"),
      ),
    );
    return h("li", null, h("div", null, lines));
  }
  const rounds = Array.from({ length: event.rounds - first + 1 }, (_, index) => first + index);
  return scrolling(
    h(
      "div",
      { class: "bracket" },
      rounds.map((round) =>
        h(
          "ol",
          null,
          Array.from({ length: 2 ** (event.rounds - round) }, (_, slot) => box(round, slot)),
        ),
      ),
    ),
  );
}

/** @param {Wire.Report} report */
export function arithmetic(report) {
  /** @type {Record<Wire.TieBreakName, string>} */
  const labels = {
    games_won: t("Games won"),
    cards_home: t("Home"),
    time_ms: t("Time, ms"),
    buchholz: t("Buchholz"),
    sonneborn_berger: t("Sonneborn-Berger"),
  };
  const rows = report.tournament.standings.map((row) => [
    h("bdi", null, row.name),
    report.tie_breaks[row.id]?.map((tie) =>
      h("div", null, `${labelOf(labels, tie.name)}: ${tie.working} = ${halves(tie.value)}`),
    ),
  ]);
  return [
    grid([t("Player"), t("Tie-breaks")], rows),
    quiet(t("(*) A bye counts as a win against the player's own score.")),
  ];
}
