// The seconds before a race, while the pack is gathered.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { HIDDEN } from "../game/rules.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { fan } from "../table/cards.js";
import { useTicking } from "../ui/clock.js";
import { named } from "../ui/parts.js";
import { rulesWords } from "./settings.js";

const TICKS = 3;

/** @param {Wire.Room} room */
function rivals(room) {
  const others = room.players.filter(({ id }) => id !== net.id);
  if (!others.length) return h("p", null, t("Nobody is about, so you race the clock."));
  const names = others.map((player) => [named(player), " · "]);
  return h("p", { class: "rating" }, names, room.practice ? t("Not ranked") : t("Ranked"));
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
    h("h1", null, room.paused ? t("The organiser has paused the race.") : t("The race starts in")),
    h("strong", { key: seconds, role: "timer" }, seconds < 60 ? seconds : clock(seconds * 1000)),
    fan(Array(13).fill(HIDDEN), "shuffling"),
    room.kind === "quick" && rivals(room),
    h("p", null, rulesWords(room.settings.rules)),
  );
}
