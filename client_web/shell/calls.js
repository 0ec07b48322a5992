// What the server says is waiting for the player, less what the page already shows.

import { when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { cleanCode, route } from "./router.js";
import { net } from "./state.js";

/** The first page has all of them. */
const MOST_SHOWN = 3;
const LISTED_ON_FIRST_PAGE = ["lobby", "league", "challenge", "answer"];

/** @param {Wire.Call} call */
export const pathOf = ({ page, code }) => `/${page}/${code}`;

/** Only the player takes a seat: sending them unasked could unseat a window that is playing. @param {Wire.Call} call */
const hasUnsentMoves = ({ kind, code }) =>
  kind === "race" &&
  net.overview?.rooms.some(
    ({ room, tournament, race, racing }) =>
      racing && [room, tournament].includes(code) && net.keeper.load(net.id, race),
  );

/** @param {Wire.Call} call */
const withUnsentMoves = (call) =>
  hasUnsentMoves(call)
    ? { ...call, text: t("Your last moves are not sent yet. Go back to send them"), urgent: true }
    : call;

/** @param {Wire.Call} call */
export const callWords = ({ text, deadline }) =>
  deadline ? `${text} · ${t("open until {when}", { when: when(deadline) })}` : text;

/** @param {Wire.Call} call */
export function isAtPageOf({ page, code }) {
  const shown = route();
  const isAttempt = page === "c" && shown.page === "r" && net.room?.challenge === code;
  return isAttempt || (page === shown.page && cleanCode(code) === cleanCode(shown.id));
}

/** Over a table a call moves the cards, so it must be worth that. @param {Wire.Call} call @param {boolean} atTable */
function suitsPage({ kind, urgent }, atTable) {
  const { page } = route();
  if (page === "") return urgent || !LISTED_ON_FIRST_PAGE.includes(kind);
  if (net.game && ["r", "t"].includes(page)) return urgent && !["result", "lobby"].includes(kind);
  if (atTable) return urgent || kind === "race";
  return page !== "p" && (urgent || !(kind === "lobby" && ["r", "t"].includes(page)));
}

export const calls = (atTable = false) =>
  (net.overview?.calls ?? [])
    .filter((call) => !isAtPageOf(call))
    .map(withUnsentMoves)
    .filter((call) => suitsPage(call, atTable))
    .slice(0, MOST_SHOWN);
