// A tournament's state, standings and matches.

import { h } from "preact";
import { halves, when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { net } from "../shell/state.js";
import { grid, isolated, linkButton, linkedName, named, quiet, tag } from "../ui/parts.js";
import { CommonClock, extraTime } from "./time_left.js";

/** @returns {Record<Wire.FormatName, string>} */
export const formatLabels = () => ({
  series: t("series"),
  swiss: t("Swiss"),
  knockout: t("knockout"),
  round_robin: t("round robin"),
});

/** Only the standings say who is a bot. @param {Wire.Tournament} event */
export const botsOf = ({ standings }) => new Set(standings.filter(({ bot }) => bot).map(({ id }) => id));

/** Of the match in this room, once a game of several is over. @param {Wire.Tournament} event @param {string} [room] */
export function matchScore({ matches, standings }, room) {
  const match = matches.find((one) => one.room === room);
  if (!match?.wins.length) return null;
  const nameOf = (/** @type {string} */ player) => isolated(standings.find(({ id }) => id === player)?.name ?? "");
  const [one, other] = match.players.map(nameOf);
  const won = match.winner && ` · ${t("{name} wins", { name: nameOf(match.winner) })}`;
  return h("p", null, `${one} `, h("b", null, match.wins.join("–")), ` ${other}`, won);
}

/** @param {Wire.Tournament} event @param {View} [more] */
export function heading(event, more) {
  const { starts_at, window: isLeague } = event.options;
  /** @type {Record<Wire.Step, string>} */
  const steps = {
    registration: starts_at
      ? event.remaining_ms === null && !event.paused
        ? t("waiting for players")
        : t("starts {when}", { when: when(starts_at) })
      : t("waiting for the organiser to start"),
    preparing: t("preparing the deal"),
    check_in: t("check-in"),
    racing: event.deadline ? t("open until {when}", { when: when(event.deadline) }) : t("racing"),
    break: t("between rounds"),
    over: event.cancelled ? t("cancelled") : t("finished"),
  };
  const edition = event.editions.length > 0 && t("edition {number}", { number: event.editions.length + 1 });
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
        [
          event.options.drop_in ? t("club night") : formatLabels()[event.format],
          event.options.repeat && (event.options.repeat === "daily" ? t("every day") : t("every week")),
          isLeague && t("league"),
          event.settings.open_boards && t("open boards"),
          edition,
          round,
          event.paused ? t("paused") : steps[event.step],
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      more,
      event.announcement &&
        h(
          "p",
          { key: event.announcement_number, class: "announcement", role: "status" },
          h("bdi", null, event.announcement),
        ),
    ),
    event.remaining_ms !== null && h(CommonClock, { event }),
  );
}

/** @param {Wire.Tournament} event */
export function standings(event) {
  const shown = event.standings;
  if (!shown.length) return quiet(t("Nobody has entered yet."));
  const rounds = shown[0].rounds.map((_, index) => t("R{number}", { number: index + 1 }));
  return placings(shown, rounds, event.round > 0, event.champions);
}

/** @param {Wire.Placing[]} shown @param {View[]} columns one for each round or edition @param {string[]} champions */
export function placings(shown, columns, hasPlaces = true, champions = []) {
  /** @type {Record<Wire.EntryStatus, string>} */
  const statuses = {
    active: "",
    applied: "",
    withdrawn: t("withdrawn"),
    disqualified: t("disqualified"),
    resting: t("sitting out"),
  };
  const rows = shown.map((row) => {
    const status = statuses[row.status];
    const rounds = row.rounds.map((points, index) =>
      points === null ? "·" : h(row.dropped.includes(index + 1) ? "s" : "span", null, halves(points)),
    );
    return [
      hasPlaces ? row.place : "",
      [linkedName(row), tag(status), tag(champions.includes(row.id) && t("champion"), "won")],
      h("b", null, halves(row.points)),
      ...rounds,
    ];
  });
  const own = shown.findIndex((row) => row.id === net.id);
  return [
    grid(["#", t("Player"), t("Points"), ...columns], rows, own),
    shown.some((row) => row.dropped.length) && quiet(t("Points that are struck out do not count.")),
  ];
}

/** The latest of each pairing in this round. @param {Wire.Tournament} event */
export function matchesOf(event) {
  const standing = event.matches.filter(
    ({ round, players, void: isVoid }) => round === event.round && !isVoid && players.length,
  );
  return [...new Map(standing.map((match) => [match.players[0], match])).values()];
}

/** For somebody who was drawn with no opponent. @param {NonNullable<Wire.Match["alone"]>} alone */
export const aloneWords = (alone) =>
  ({ bye: t("bye"), walkover: t("wins without a game"), rest: t("sits out") })[alone];

/** @param {Wire.Tournament} event @param {Wire.Match} match @param {Map<string, Wire.Placing>} rows */
function outcome(event, { room, round, players, finished, winner, slot, alone }, rows) {
  const points = players.map((id) => rows.get(id)?.rounds[round - 1] ?? null);
  if (alone) return aloneWords(alone);
  if (!finished)
    return event.options.window || (room === event.room && event.you.to_play)
      ? t("open")
      : linkButton(t("Watch"), `/w/${room}`, "small");
  if (players.length !== 2 || (winner && slot !== null && event.options.best_of > 1))
    return winner ? t("{name} wins", { name: isolated(rows.get(winner)?.name ?? "") }) : t("finished");
  if (winner) return players.map((id) => Number(id === winner)).join("–");
  if (slot !== null) return t("game over");
  return points.includes(null) ? t("finished") : points.map((own) => halves(own ?? 0)).join("–");
}

/** @param {Wire.Tournament} event */
export function matches(event) {
  const shown = matchesOf(event);
  const byId = new Map(event.standings.map((row) => [row.id, row]));
  /** @param {Wire.Match} match */
  const sides = ({ players, room, winner, wins }) =>
    players.map((id, index) => [
      index > 0 && ` ${wins.join("–") || "—"} `,
      h(room && id === winner ? "b" : "span", null, named(byId.get(id) ?? { id, name: "" })),
    ]);
  const rows = shown.map((match) => [
    [match.players.length > 2 ? t("everyone") : sides(match), extraTime(match)],
    outcome(event, match, byId),
  ]);
  return (
    rows.length > 0 &&
    grid(
      [t("Players"), t("Result")],
      rows,
      shown.findIndex(({ players }) => players.length < 3 && players.includes(net.id)),
    )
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
    named(row),
    [
      report.tie_breaks[row.id]?.map((tie) =>
        h("div", null, `${labels[tie.name]}: ${tie.working} = ${halves(tie.value)}`),
      ),
      report.tie_break_notes[row.id]?.map((note) => quiet(note)),
    ],
  ]);
  return grid([t("Player"), t("Tie-breaks")], rows);
}
