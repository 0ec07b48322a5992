// Rules and settings: as a form, and in words.
import { clock } from "../figures.js";
import { t } from "../language.js";
import { h, net } from "./app.js";
import { checkbox, field, numberField, select } from "./parts.js";

const STANDARD = { reshuffles: 3, take_back: true, wrap: true, transfer: false, undo: false, face_down: false };
/** @type {Record<string, Rules>} */
export const PRESETS = {
  standard: STANDARD,
  strict: { ...STANDARD, take_back: false },
  "no-wrap": { ...STANDARD, wrap: false },
  classic: { ...STANDARD, transfer: true },
  casual: { ...STANDARD, reshuffles: 5, undo: true },
  blind: { ...STANDARD, face_down: true },
};

/** @returns {Settings} */
export function defaults() {
  return {
    rules: STANDARD,
    seed: null,
    winnable: Boolean(net.welcome?.solver),
    time_limit: 1800,
    grace: 300,
    countdown: 5,
    max_players: 32,
    listed: false,
  };
}

export const presetChoices = () => [
  ["standard", t("Standard")],
  ["strict", t("Strict")],
  ["no-wrap", t("No wrap")],
  ["classic", t("Classic")],
  ["casual", t("Casual")],
  ["blind", t("Blind")],
];

/** @param {Event} event */
function applyPreset(event) {
  const { form, value } = /** @type {HTMLSelectElement} */ (event.currentTarget);
  for (const [name, setting] of Object.entries(PRESETS[value] ?? {})) {
    Object.assign(
      form?.elements.namedItem(name) ?? {},
      name === "reshuffles" ? { value: setting } : { checked: setting },
    );
  }
}

/** @param {Settings} settings @param {"room" | "practice" | "tournament"} use */
export function settingsFields({ rules, ...settings }, use) {
  return [
    h(
      "div",
      { class: "fields" },
      select(t("Rules"), "preset", [["", t("Choose a preset…")], ...presetChoices()], { onChange: applyPreset }),
      numberField(t("Reshuffles"), "reshuffles", rules.reshuffles, { max: 20, required: true }),
    ),
    checkbox(t("Cards may leave a foundation for a pile."), "take_back", rules.take_back),
    checkbox(t("Ace and king are neighbours."), "wrap", rules.wrap),
    checkbox(t("Cards may cross between foundations."), "transfer", rules.transfer),
    checkbox(t("Moves may be undone."), "undo", rules.undo),
    checkbox(t("Cards are hidden until they come to the top."), "face_down", rules.face_down),
    net.welcome?.solver && checkbox(t("Only a winnable deal"), "winnable", settings.winnable),
    use === "room" && checkbox(t("Show the room in the list of open rooms."), "listed", settings.listed),
    h(
      "div",
      { class: "fields" },
      use !== "practice" && [
        numberField(t("Seconds for the race"), "time_limit", settings.time_limit, {
          min: 1,
          max: 86400,
          required: true,
        }),
        numberField(t("Seconds after the first win"), "grace", settings.grace, { required: true }),
        numberField(t("Seconds before the start"), "countdown", settings.countdown, { required: true }),
      ],
      use === "room" && numberField(t("Seats"), "max_players", settings.max_players, { min: 1, required: true }),
      use !== "tournament" && field(t("Seed; empty for a fresh deal"), "seed", { defaultValue: settings.seed ?? "" }),
    ),
  ];
}

/** @param {Frame} values */
export function settingsFrom(values) {
  const rules = Object.fromEntries(
    Object.keys(STANDARD).map((key) => [key, key === "reshuffles" ? Number(values[key]) : key in values]),
  );
  const numbers = ["time_limit", "grace", "countdown", "max_players"]
    .filter((key) => key in values)
    .map((key) => [key, Number(values[key])]);
  return {
    rules,
    seed: values.seed?.trim() || null,
    winnable: "winnable" in values,
    listed: "listed" in values,
    ...Object.fromEntries(numbers),
  };
}

/** @param {Rules} rules */
export function rulesWords(rules) {
  const parts = [
    t("reshuffles: {count}", { count: rules.reshuffles }),
    rules.take_back ? t("take-back") : t("no take-back"),
    rules.wrap ? t("ace and king are neighbours") : t("no wrap from king to ace"),
    rules.transfer && t("transfer"),
    rules.undo && t("undo"),
    rules.face_down && t("face down"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Settings} settings */
export function settingsWords(settings) {
  const times = { limit: clock(settings.time_limit * 1000), grace: clock(settings.grace * 1000) };
  return [
    h("p", null, t("Rules: {rules}", { rules: rulesWords(settings.rules) })),
    h("p", null, t("Time limit {limit}; {grace} after the first win.", times)),
  ];
}
