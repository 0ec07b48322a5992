// What is waiting for the player elsewhere: an open race, a tournament's round, or a result.

import { when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { entries } from "../tournaments/entries.js";
import { cleanCode, route } from "./router.js";
import { awaited, hasResult, seats } from "./seats.js";

/** An urgent one also changes the tab's title, and sounds. @typedef {{path: string, text: string, urgent: boolean}} Call */

/** @param {Wire.HeldSeat} seat */
const pathTo = ({ room, tournament }) => (tournament ? `/t/${tournament}` : `/r/${room}`);
/** @param {Wire.HeldSeat} seat @param {string} text @returns {Call} */
const callTo = (seat, text, urgent = false) => ({ path: pathTo(seat), text, urgent });

/** @returns {Call[]} */
function tournamentCalls() {
  return [...entries.values()].flatMap(
    /** @returns {Call[]} */ ({ tournament, name, round, league, to_play, deadline }) => {
      const path = `/t/${tournament}`;
      if (league) {
        const text =
          deadline && t("{name}: play round {number} by {when}", { name, number: round, when: when(deadline) });
        return to_play && text && route().page !== "" ? [{ path, text, urgent: false }] : [];
      }
      const hasPlayed = seats.get(awaited()?.room ?? "")?.phase === "running" && awaited()?.tournament === tournament;
      const open = t("Round {number} is open. Go and play", { number: round });
      if (to_play && !hasPlayed) return [{ path, text: entries.size > 1 ? `${name}: ${open}` : open, urgent: true }];
      return [{ path, text: t("Back to {name}", { name }), urgent: false }];
    },
  );
}

/** @returns {Call[]} */
function resultCalls() {
  const race = awaited();
  if (!race) return [];
  return [hasResult(race) ? callTo(race, t("The result is in. See it"), true) : callTo(race, t("Back to the race"))];
}

/** @param {Wire.HeldSeat} seat */
const runCall = (seat) => callTo(seat, t("Back to your open race"), seat.player_count > 1);

/** One for each page, and none for the page that is open. @returns {Call[]} */
export function calls() {
  const { page, id } = route();
  const held = [...seats.values()].filter((seat) => seat.kind !== "practice");
  const lobby = held.filter((seat) => seat.phase === "lobby" && !seat.tournament).slice(-1);
  const all = [
    ...tournamentCalls(),
    ...held.filter((seat) => seat.racing).map(runCall),
    ...resultCalls(),
    ...(["r", "t", ""].includes(page) ? [] : lobby.map((seat) => callTo(seat, t("Back to your lobby")))),
  ];
  const byPath = new Map();
  for (const call of all)
    if (!byPath.has(call.path) || (call.urgent && !byPath.get(call.path).urgent)) byPath.set(call.path, call);
  byPath.delete(`/${page}/${cleanCode(id)}`);
  return page === "p" ? [] : [...byPath.values()];
}
