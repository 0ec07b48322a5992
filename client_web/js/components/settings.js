// Rules and settings: as a form, and in words.

import { h } from "../../vendor/preact.js";
import { net } from "../app/state.js";
import { clock } from "../figures.js";
import { PRESETS, RULES, SETTINGS } from "../generated/protocol.js";
import { labelOf, t } from "../language.js";
import { select } from "./controls.js";
import { inputsFor, readInputs } from "./inputs.js";

/** Where the page's choice differs from the server's default. @returns {Wire.Settings} */
export const preferredSettings = () => ({ winnable: Boolean(net.server?.solver) });

export function presetChoices() {
  /** @type {Record<keyof typeof PRESETS, string>} */
  const labels = {
    standard: t("Standard"),
    strict: t("Strict"),
    "no-wrap": t("No wrap"),
    classic: t("Classic"),
    casual: t("Casual"),
    blind: t("Blind"),
  };
  return Object.entries(labels);
}

/** @param {string} name @returns {Wire.Rules | undefined} */
export const presetCalled = (name) => new Map(Object.entries(PRESETS)).get(name);

/** Empty if the rules are no preset's. @param {Partial<Wire.Rules>} rules */
function presetOf(rules) {
  const given = new Map(Object.entries({ ...PRESETS.standard, ...rules }));
  const isSame = (/** @type {Wire.Rules} */ preset) =>
    Object.entries(preset).every(([name, rule]) => given.get(name) === rule);
  return Object.entries(PRESETS).find(([, preset]) => isSame(preset))?.[0] ?? "";
}

/** @param {Event} event */
function namePreset(event) {
  const { form, name } = /** @type {HTMLInputElement} */ (event.target);
  if (form && Object.hasOwn(RULES, name))
    Object.assign(form.elements.namedItem("preset") ?? {}, { value: presetOf(readInputs(RULES, form)) });
}

/** @param {Event} event */
function applyPreset(event) {
  const { form, value } = /** @type {HTMLSelectElement} */ (event.currentTarget);
  for (const [name, rule] of Object.entries(presetCalled(value) ?? {}))
    Object.assign(
      form?.elements.namedItem(name) ?? {},
      typeof rule === "boolean" ? { checked: rule } : { value: rule },
    );
}

/** @returns {Record<keyof typeof RULES, string>} */
const ruleLabels = () => ({
  reshuffles: t("Reshuffles"),
  take_back: t("Cards may leave a foundation for a pile."),
  wrap: t("Ace and king are neighbours."),
  transfer: t("Cards may cross between foundations."),
  undo: t("Moves may be undone."),
  face_down: t("Cards are hidden until they come to the top."),
});

/** @returns {Record<keyof typeof SETTINGS, string>} */
const settingLabels = () => ({
  winnable: t("Only a winnable deal"),
  listed: t("Show the room in the list of open rooms."),
  time_limit: t("Seconds for the race"),
  grace: t("Seconds after the first win"),
  countdown: t("Seconds before the start"),
  max_players: t("Seats"),
  seed: t("Seed; empty for a fresh deal"),
});

/** @param {Wire.Settings} settings @param {"room" | "practice" | "tournament"} use */
export function settingsFields(settings, use) {
  const { reshuffles, ...switches } = inputsFor(RULES, ruleLabels(), settings.rules);
  const inputs = inputsFor(SETTINGS, settingLabels(), settings);
  const presets = [["", t("Custom")], ...presetChoices()];
  const preset = select(t("Rules"), "preset", presets, presetOf(settings.rules ?? {}), { onChange: applyPreset });
  return [
    h(
      "div",
      { class: "stack", onChange: namePreset },
      h("div", { class: "fields" }, preset, reshuffles),
      Object.values(switches),
    ),
    net.server?.solver && inputs.winnable,
    use === "room" && inputs.listed,
    h(
      "div",
      { class: "fields" },
      use !== "practice" && [inputs.time_limit, inputs.grace, inputs.countdown],
      use === "room" && inputs.max_players,
      use !== "tournament" && inputs.seed,
    ),
  ];
}

/** The server replaces the rules whole, so those that this page has no input for are sent back as they were.
 * @param {HTMLFormElement} form @param {Partial<Wire.Rules>} rulesBefore @returns {Wire.Settings} */
export function settingsFrom(form, rulesBefore = {}) {
  return { ...readInputs(SETTINGS, form), rules: { ...rulesBefore, ...readInputs(RULES, form) } };
}

/** @param {Wire.Rules} rules */
export function rulesWords(rules) {
  const later = Object.entries(rules).filter(([name, value]) => !Object.hasOwn(RULES, name) && value);
  const parts = [
    t("{count} reshuffles", { count: rules.reshuffles }),
    rules.take_back ? t("take-back") : t("no take-back"),
    rules.wrap ? t("ace and king are neighbours") : t("no wrap from king to ace"),
    rules.transfer && t("transfer"),
    rules.undo && t("undo"),
    rules.face_down && t("face down"),
    ...later.map(([name]) => labelOf({}, name)),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Wire.RoomSettings} settings */
export function settingsWords(settings) {
  const times = { limit: clock(settings.time_limit * 1000), grace: clock(settings.grace * 1000) };
  return [
    h("p", null, t("Rules: {rules}", { rules: rulesWords(settings.rules) })),
    h("p", null, t("Time limit {limit}; {grace} after the first win.", times)),
  ];
}
