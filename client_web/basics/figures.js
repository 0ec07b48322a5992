// Numbers as people read them.
import { language, t } from "./language.js";

const DAY_MS = 86400000;

/** @param {number | null} ms */
export function clock(ms, tenths = false) {
  if (ms === null) return "–";
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
  const minutes = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

/** @param {number} points */
export function halves(points) {
  const fraction = ["", "¼", "½", "¾"][Math.round(points * 4) % 4];
  return `${points < 1 && fraction ? "" : Math.floor(points)}${fraction}`;
}

/** In the reader's own zone, which it names. @param {string} iso */
export const when = (iso) =>
  new Date(iso).toLocaleString(navigator.language.startsWith(language) ? navigator.language : language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** A clock, or from two days on whole days. @param {number | null} ms */
export const timeLeft = (ms) =>
  ms !== null && ms >= 2 * DAY_MS ? t("{count} days", { count: Math.round(ms / DAY_MS) }) : clock(ms);
