// A knockout's tree: whole, or in sections that fit a screen.

import { h } from "preact";
import { t } from "../basics/language.js";
import { named, scrolling, tag } from "../ui/parts.js";
import { extraTime } from "./time_left.js";

/** Rounds `first` to `last`. Each is cut into `parts` equal parts, and this is one of them, from 0.
 * @typedef {{first: number, last: number, part: number, parts: number}} Section */

/** @param {Wire.Tournament} event */
export const drawnMatches = (event) => event.matches.filter((match) => match.slot !== null && !match.void);

/** @param {Wire.Tournament} event @param {Section} section @param {(id: string) => View} noteOn for an open match */
export function bracketSection(event, section, noteOn = () => null) {
  const rows = new Map(event.standings.map((row) => [row.id, row]));
  const at = new Map(drawnMatches(event).map((match) => [`${match.round} ${match.slot}`, match]));
  /** @param {number} round @param {number} slot */
  function box(round, slot) {
    const match = at.get(`${round} ${slot}`);
    const players = match?.players ?? [0, 1].map((side) => at.get(`${round - 1} ${2 * slot + side}`)?.winner);
    const lines = [players[0], players[1]].map((id, side) =>
      h(
        "p",
        { class: id && id === match?.winner ? "winner" : !id || match?.finished ? "out" : "" },
        named(rows.get(id ?? "") ?? { id: "", name: match ? t("bye") : "…" }),
        match && match.wins.length > 0 && tag(`${match.wins[side]}`),
        tag(rows.get(id ?? "")?.status === "disqualified" && t("disqualified")),
        match && side === 0 && extraTime(match),
        id && match && !match.finished && noteOn(id),
      ),
    );
    return h("li", null, h("div", null, lines));
  }
  const rounds = Array.from({ length: section.last - section.first + 1 }, (_, index) => {
    const round = section.first + index;
    const length = 2 ** (event.rounds - round) / section.parts;
    const boxes = Array.from({ length }, (_, slot) => box(round, section.part * length + slot));
    return h("ol", { "aria-label": t("R{number}", { number: round }) }, boxes);
  });
  return h("div", { class: "bracket" }, rounds);
}

/** Null if there is none. @param {Wire.Tournament} event */
export function bracket(event) {
  const [first] = drawnMatches(event);
  return first ? scrolling(bracketSection(event, { first: first.round, last: event.rounds, part: 0, parts: 1 })) : null;
}
