// The four ways to play.
import { h } from "preact";
import { t } from "../basics/language.js";
import { remember } from "../basics/storage.js";
import { MODES } from "../generated/game.js";
import { modeCalled } from "../shell/preferences.js";
import { changedValue } from "../ui/controls.js";
import { tag } from "../ui/parts.js";

/** Empty for none. @param {string | null} name */
export function modeTitle(name) {
  const mode = modeCalled(name);
  return mode ? t(MODES[mode].title) : "";
}

/** @param {string | null} name */
export function modeLine(name) {
  const mode = modeCalled(name);
  return mode && h("p", null, h("b", null, t(MODES[mode].title), ". "), t(MODES[mode].promise));
}

/** @param {string | null} chosen @param {Record<string, number>} waiting how many wait for each */
export function modeChoice(chosen, waiting = {}) {
  const onChange = (/** @type {Event} */ event) => remember("mode", changedValue(event));
  const choices = Object.entries(MODES).map(([value, { title, promise }]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: "mode", value, defaultChecked: value === chosen, onChange }),
      h("b", null, t(title), tag(waiting[value] && t("waiting: {players}", { players: waiting[value] }), "won")),
      h("span", { class: "promise" }, t(promise)),
    ),
  );
  return h("div", { class: "modes", role: "radiogroup", "aria-label": t("Way to play") }, choices);
}
