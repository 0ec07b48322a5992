// Rules and settings: as a form, and in words.

import { h } from "preact";
import { changed } from "../basics/changes.js";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { ALL_HOME } from "../game/rules.js";
import { MODES } from "../generated/game.js";
import { PRESETS, RULES, SETTINGS } from "../generated/protocol.js";
import { openDialog } from "../shell/dialogs.js";
import { modeCalled, usualMode } from "../shell/preferences.js";
import { net } from "../shell/state.js";
import { checkbox, select } from "../ui/controls.js";
import { inputsFor, readInputs } from "../ui/inputs.js";
import { quiet } from "../ui/parts.js";
import { modeChoice, modeLine } from "./ways_to_play.js";

/** Where the page's choice differs from the server's default. @returns {Wire.Settings} */
export const preferredSettings = (mode = usualMode()) => ({
  ...MODES[mode].settings,
  winnable: Boolean(net.server?.solver),
});

export function presetChoices() {
  /** @type {Record<keyof typeof PRESETS, string>} */
  const labels = {
    easy: t("Easy"),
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

/** Null if they are no way to play's. @param {Wire.Settings} settings */
export function modeOf({ rules = {}, time_limit, target = ALL_HOME }) {
  const fitting = Object.entries(MODES).filter(([, { settings }]) => presetOf(settings.rules) === presetOf(rules));
  return (
    fitting.find(([, { settings }]) => settings.time_limit === time_limit && settings.target === target)?.[0] ?? null
  );
}

/** @param {HTMLFormElement | null} form @param {Record<string, unknown>} values */
function fillIn(form, values) {
  for (const [name, value] of Object.entries(values))
    Object.assign(form?.elements.namedItem(name) ?? {}, typeof value === "boolean" ? { checked: value } : { value });
}

/** The way to play and the preset always name what the other fields hold. @param {Event} event */
function keepInStep(event) {
  const { form, name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (!form) return;
  const chosen = name === "mode" ? modeCalled(value) : undefined;
  if (chosen) fillIn(form, { ...MODES[chosen].settings, ...MODES[chosen].settings.rules });
  if (name === "preset") fillIn(form, presetCalled(value) ?? {});
  const radios = [...form.querySelectorAll("input[name=mode]")].map((radio) => /** @type {HTMLInputElement} */ (radio));
  // A practice has no field for the time limit.
  const ticked = modeCalled(radios.find((radio) => radio.checked)?.value ?? null) ?? "standard";
  const settings = { time_limit: MODES[ticked].settings.time_limit, ...settingsFrom(form) };
  fillIn(form, { preset: presetOf(settings.rules ?? {}) });
  for (const radio of radios) radio.checked = radio.value === modeOf(settings);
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
  open_boards: t("Let watchers see the boards; the race is then not ranked."),
  target: t("Cards home to win"),
  time_limit: t("Seconds for the race"),
  grace: t("Seconds after the first win"),
  countdown: t("Seconds before the start"),
  max_players: t("Seats"),
  seed: t("Seed; empty for a fresh deal"),
});

/** The ways to play come first, and the rest is folded away with `more`.
 * @param {Wire.Settings} settings @param {"room" | "practice" | "tournament"} use @param {View} [more] */
export function settingsFields(settings, use, more) {
  const { reshuffles, undo, ...switches } = inputsFor(RULES, ruleLabels(), settings.rules);
  const inputs = inputsFor(SETTINGS, settingLabels(), settings);
  const presets = [["", t("Custom")], ...presetChoices()];
  const rest = [
    h("div", { class: "fields" }, select(t("Rules"), "preset", presets, presetOf(settings.rules ?? {})), reshuffles),
    Object.values(switches),
    use !== "practice" && undo,
    net.server?.solver && [inputs.winnable, quiet(winnableWords())],
    use === "room" && inputs.listed,
    use !== "practice" && inputs.open_boards,
    h(
      "div",
      { class: "fields" },
      inputs.target,
      use !== "practice" && [inputs.time_limit, inputs.grace, inputs.countdown],
      use === "room" && inputs.max_players,
      use !== "tournament" && inputs.seed,
    ),
  ];
  const mode = modeOf(settings);
  return h(
    "div",
    { class: "stack", onChange: keepInStep },
    modeChoice(mode),
    h("details", { open: mode === null }, h("summary", null, t("More")), more, rest),
  );
}

/** A seed that somebody else chose is hidden, so its empty field must not clear it. @param {Wire.Room} room */
export function openSettings(room) {
  const hasHiddenSeed = room.seeded && room.settings.seed === null;
  /** @type {Submit} */
  function submit(ask, values, form) {
    const { rules = {}, ...rest } = settingsFrom(form);
    const settings = changed(room.settings, rest);
    if (Object.keys(changed(room.settings.rules, rules)).length) settings.rules = rules;
    if (hasHiddenSeed && !values.keep_seed) settings.seed = rest.seed;
    return ask("configure", { settings });
  }
  const content = [
    settingsFields(room.settings, "room"),
    hasHiddenSeed && checkbox(t("Keep the seed that an earlier host chose"), "keep_seed", true),
  ];
  openDialog({ title: t("Settings"), content, submit });
}

export const winnableWords = () =>
  t("Winnable means that the solver, which sees every card, found a win. People find far fewer.");

/** @param {HTMLFormElement} form @returns {Wire.Settings} */
export function settingsFrom(form) {
  return { ...readInputs(SETTINGS, form), rules: readInputs(RULES, form) };
}

/** @param {Wire.Rules} rules */
export function rulesWords(rules, target = ALL_HOME) {
  const parts = [
    target < ALL_HOME && t("to {count} cards", { count: target }),
    t("{count} reshuffles", { count: rules.reshuffles }),
    rules.take_back ? t("take-back") : t("no take-back"),
    rules.wrap ? t("ace and king are neighbours") : t("no wrap from king to ace"),
    rules.transfer && t("transfer"),
    rules.undo && t("undo"),
    rules.face_down && t("face down"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Wire.RoomSettings} settings */
export const gameWords = (settings) => [
  modeLine(modeOf(settings)),
  h("p", null, t("Rules: {rules}", { rules: rulesWords(settings.rules, settings.target) })),
];

/** Where no room's `terms` tell of the clock. @param {Wire.RoomSettings} settings */
export function settingsWords(settings) {
  const [limit, grace] = [clock(settings.time_limit * 1000), clock(settings.grace * 1000)];
  const time =
    settings.grace < settings.time_limit
      ? t("Time limit {limit}; {grace} after the first win.", { limit, grace })
      : t("Time limit {limit}.", { limit });
  const open = t("Open boards: watchers see your cards, so the race is not ranked.");
  return [gameWords(settings), h("p", null, time), settings.open_boards && h("p", null, open)];
}
