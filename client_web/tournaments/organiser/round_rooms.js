// For an organiser: who has checked in, who is playing and who is absent, room by room.

import { h } from "preact";
import { clock } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { quiet, tag } from "../../ui/parts.js";
import { useRooms } from "../follower.js";

/** @returns {Record<Wire.Presence, string>} */
const presenceWords = () => ({
  absent: t("absent"),
  expected: t("not started"),
  away: t("disconnected"),
  checked_in: t("checked in"),
  playing: t("playing"),
  finished: t("finished"),
  out: t("withdrawn"),
});
/** @type {Record<string, string>} */
const KINDS = { absent: "warning", away: "warning", checked_in: "won", playing: "won" };

/** @param {Wire.Attendance} player */
const isMissed = ({ presence }) => ["absent", "away", "expected"].includes(presence);

/** @param {Wire.RoundRoom} room @param {Record<string, string>} words */
function roomLine({ room, players, remaining_ms }, words) {
  const inOrder = players.length > 2 ? [...players].sort((a, b) => Number(isMissed(b)) - Number(isMissed(a))) : players;
  return h(
    "li",
    { key: room },
    inOrder.map(({ name, presence, home }) =>
      h("span", null, h("bdi", null, name), tag([words[presence], home !== null && ` ${home}`], KINDS[presence])),
    ),
    remaining_ms !== null && h("small", { class: "quiet" }, clock(remaining_ms)),
  );
}

/** Those that hold the round up come first. @param {{event: Wire.Tournament}} props */
export function RoundRooms({ event }) {
  const [rooms, words] = [useRooms(event)?.rooms, presenceWords()];
  if (!rooms) return null;
  const everyone = rooms.flatMap(({ players }) => players);
  const counts = Object.entries(words).flatMap(([presence, word]) => {
    const count = everyone.filter((player) => player.presence === presence).length;
    return count ? [`${word}: ${count}`] : [];
  });
  const urgency = (/** @type {Wire.RoundRoom} */ { open, players }) =>
    Number(open) + Number(open && players.some(isMissed));
  const lines = [...rooms].sort((a, b) => urgency(b) - urgency(a)).map((room) => roomLine(room, words));
  return [quiet(counts.join(" · ")), h("ul", { class: "entries rooms", tabindex: 0, "aria-label": t("Rooms") }, lines)];
}
