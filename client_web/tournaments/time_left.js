// A round's clock, which a match that was given more time does not change.

import { h } from "preact";
import { clock, timeLeft } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { net } from "../shell/state.js";
import { useTicking } from "../ui/clock.js";

/** @param {{event: Wire.Tournament}} props */
export function CommonClock({ event: { remaining_ms, common_ms } }) {
  const aheadMs = (remaining_ms ?? 0) - (common_ms ?? remaining_ms ?? 0);
  const text = useTicking(() => timeLeft(Math.max(0, (net.remaining("tournament") ?? 0) - aheadMs)));
  return h("strong", { class: "clock", role: "timer" }, text);
}

/** @param {Wire.Match} match */
export const extraTime = ({ extra_ms }) =>
  extra_ms > 0 && h("small", { class: "tag won extra-time", title: t("Extra time") }, `+${clock(extra_ms)}`);
