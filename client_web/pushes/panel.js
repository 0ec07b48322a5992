// On the account page: notifications on this device, and which kinds the player wants.

import { h } from "preact";
import { t } from "../basics/language.js";
import { net } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { button, checkbox } from "../ui/controls.js";
import { panel, quiet, row } from "../ui/parts.js";
import { canPush, isForbidden, isSubscribed, turnOff, turnOn } from "./subscription.js";

/** @typedef {NonNullable<Wire.Fields<"pushes">["off"]>[number]} Kind */

/** @returns {Record<Kind, string>} */
const labels = () => ({
  rival: t("A rival comes while you wait"),
  round: t("Your tournament or round is about to start"),
  league: t("A league's round opens"),
  deadline: t("A league's round closes soon, and you have not played"),
  challenge: t("You are challenged"),
  answer: t("Your challenge is answered"),
  result: t("A result that you left is in"),
});

/** Only that one, since another device may have changed the rest. @param {Event} event */
function choose(event) {
  const { name, checked } = /** @type {HTMLInputElement & {name: Kind}} */ (event.target);
  attempt((ask) => ask("pushes", checked ? { turn_on: name } : { turn_off: name }));
}

/** @param {string[]} off */
const switches = (off) =>
  h(
    "div",
    { role: "group", "aria-label": t("Notify me when"), onChange: choose },
    quiet(t("Notify me when")),
    Object.entries(labels()).map(([kind, label]) => checkbox(label, kind, !off.includes(kind))),
  );

function thisDevice() {
  if (isForbidden())
    return h("p", null, t("This browser blocks notifications from here. Its settings can allow them."));
  return isSubscribed()
    ? [
        h("p", null, t("They are on here, and come only while you are not looking.")),
        row(button(t("Turn off here"), turnOff)),
      ]
    : [h("p", null, t("They are off on this device.")), row(button(t("Turn on here"), turnOn))];
}

/** The switches hold for all the player's devices, so they also show on one that has no push. */
export function PushPanel() {
  const isOn = canPush() && isSubscribed();
  const { value } = useLoad(async (ask) => (net.server?.pushes ? ask("pushes") : null), [net.id, isOn]);
  const kinds = value && (isOn || value.devices > 0) && switches(value.off);
  return canPush() || kinds ? panel(t("Notifications"), canPush() && thisDevice(), kinds) : null;
}
