// The seconds before a race, while the pack is gathered.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { HIDDEN } from "../game/rules.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { fan } from "../table/cards.js";
import { useTicking } from "../ui/clock.js";
import { named } from "../ui/parts.js";
import { rulesWords } from "./settings.js";
import { headline, notes, terms } from "./standing.js";

const TICKS = 3;
const RIVALS_NAMED = 7;

/** @param {Wire.Room} room */
function rivals({ players }) {
  const others = players.filter(({ id }) => id !== net.id);
  const names = others.map((player, index) => [index > 0 && " · ", named(player)]);
  return others.length > 0 && others.length <= RIVALS_NAMED && h("p", { class: "rating" }, names);
}

/** @param {{room: Wire.Room}} props */
export function Countdown({ room }) {
  const seconds = useTicking(() => Math.ceil((net.remaining("room") ?? 0) / 1000));
  useEffect(() => {
    if (seconds > 0 && seconds <= TICKS) cue("tick");
  }, [seconds]);
  return h(
    "section",
    { class: "felt countdown" },
    headline(room),
    h("strong", { key: seconds, role: "timer" }, seconds < 60 ? seconds : clock(seconds * 1000)),
    fan(Array(13).fill(HIDDEN), "shuffling"),
    rivals(room),
    notes(room.you.notes),
    terms(room),
    h("p", { class: "terms" }, rulesWords(room.settings.rules)),
  );
}
