// A tournament's options as a form, and the dialog that creates one.

import { Fragment, h } from "preact";
import { useState } from "preact/hooks";
import { changed } from "../basics/changes.js";
import { timeLeft } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { FOR_CLUBS } from "../generated/game.js";
import { TOURNAMENT_OPTIONS } from "../generated/protocol.js";
import { preferredSettings, settingsFields, settingsFrom } from "../rooms/settings.js";
import { openDialog } from "../shell/dialogs.js";
import { changedValue, field, select } from "../ui/controls.js";
import { inputsFor, readInputs } from "../ui/inputs.js";
import { quiet } from "../ui/parts.js";
import { webhookInput } from "./organiser/webhook.js";
import { formatLabels } from "./standings.js";

const LONGEST_TITLE = 64;
const [HOUR, DAY] = [3600, 86400];
const WINDOW_DAYS = [1, 2, 3, 4, 7, 14, 28];

/** @param {Partial<Wire.Options>} options */
function optionInputs(options) {
  /** @type {Record<Exclude<keyof typeof TOURNAMENT_OPTIONS, "name" | "format" | "after" | "window" | "starts_at" | "zone" | "drop_in" | "repeat" | "webhook">, string>} */
  const labels = {
    rounds: t("Rounds (series, Swiss)"),
    check_in: t("Check-in, seconds"),
    auto_advance: t("Break, seconds; empty: by hand"),
    registration: t("Anyone with the link may enter"),
    drop: t("Worst rounds to drop (series)"),
    finalists: t("Finalists (series)"),
    best_of: t("Games in a knockout match."),
    seeding: t("Seeding"),
    season_best: t("Best editions that count; empty: all"),
  };
  /** @type {Record<Wire.Seeding, string>} */
  const seedings = { rating: t("Rating"), roster: t("Order of entry") };
  return inputsFor(TOURNAMENT_OPTIONS, labels, options, seedings);
}

/** @param {number} seconds @returns {string[]} */
export const spanChoice = (seconds) => [
  String(seconds),
  seconds % HOUR
    ? timeLeft(seconds * 1000)
    : seconds % DAY
      ? t("{number} h", { number: seconds / HOUR })
      : t("{count} days", { count: seconds / DAY }),
];

/** Nobody is at hand to open a league's rounds, so they follow one another unless the organiser says otherwise.
 * @param {Event} event */
function suggestNoBreak(event) {
  const rest = /** @type {HTMLInputElement} */ (
    /** @type {HTMLSelectElement} */ (event.target).form?.elements.namedItem("auto_advance")
  );
  if (changedValue(event) ? rest.value === "" : rest.value === "0") rest.value = changedValue(event) ? "0" : "";
}

/** @param {number | null} [current] */
function windowInput(current) {
  const spans = new Set([...(current ? [current] : []), ...WINDOW_DAYS.map((days) => days * DAY)]);
  const leagues = [...spans].map(spanChoice).map(([value, span]) => [value, t("League: open for {span}", { span })]);
  const choices = current ? leagues : [["", t("Live: everyone at once")], ...leagues];
  return select(t("Each round"), "window", choices, String(current ?? ""), { onChange: suggestNoBreak });
}

/** @param {string | null} [current] */
function repeatInput(current) {
  const choices = [
    ["", t("Just once")],
    ["weekly", t("Every week")],
    ["daily", t("Every day")],
  ];
  return select(t("Repeats"), "repeat", choices, current ?? "");
}

/** In this browser's zone. @param {string | null} [current] */
function startInput(current, label = t("Starts at; empty: by hand")) {
  const at = current ? new Date(current) : null;
  const defaultValue = at ? new Date(at.getTime() - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16) : "";
  return field(label, "local_start", { type: "datetime-local", defaultValue });
}

/** Nothing if the form has no such input. @param {FormValues} values */
export const startFrom = ({ local_start }) =>
  local_start === undefined ? {} : { starts_at: local_start ? new Date(local_start).toISOString() : null };

/** @param {Record<string, any>} options @param {object} given */
export function changesTo(options, given) {
  const start = options.starts_at && new Date(Date.parse(options.starts_at) - (Date.parse(options.starts_at) % 60000));
  return changed({ ...options, starts_at: start?.toISOString() ?? null }, given);
}

/** This browser's, if it has a name. */
function ownZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return /^[A-Z]/.test(zone ?? "") && zone !== "Etc/Unknown" ? zone : null;
}

/** Those that an organiser can change later. @param {Partial<Wire.Options>} options @param {boolean} started */
export function changeableOptions(options, started) {
  const { rounds, check_in, auto_advance, registration } = optionInputs(options);
  return [
    h(
      "div",
      { class: "fields" },
      !options.drop_in && (!started || options.window) && windowInput(options.window),
      !started && startInput(options.starts_at),
      (!started || options.starts_at) && repeatInput(options.repeat),
    ),
    options.repeat && !started && quiet(t("A new start time also holds for later editions.")),
    h("div", { class: "fields" }, !started && rounds, !options.window && check_in, auto_advance),
    registration,
  ];
}

/** @param {Partial<Wire.Options>} options */
export const seasonInput = (options) => optionInputs(options).season_best;

/** @param {Wire.Tournament} last @param {(code: string) => void} then */
export function openNextEdition(last, then) {
  const content = [
    h(
      "p",
      null,
      t("It has the same settings, organisers and members. They find it on their first page, and need no new links."),
    ),
    field(t("Title"), "name", { required: true, maxLength: LONGEST_TITLE, defaultValue: last.name }),
    h("div", { class: "fields" }, startInput(), repeatInput(last.options.repeat), seasonInput(last.options)),
  ];
  /** @type {Submit} */
  async function create(ask, values, form) {
    const fields = { ...readInputs(TOURNAMENT_OPTIONS, form), ...startFrom(values), after: last.tournament };
    then((await ask("tournament_create", { ...fields, zone: last.options.zone ?? ownZone() })).tournament);
  }
  openDialog({ title: t("Next edition"), content, submit: create, confirm: t("Create"), lasts: true });
}

const CLUB_NIGHT = "club";
const EVENING_HOUR = 19;

function nextEvening() {
  const at = new Date();
  if (at.getHours() >= EVENING_HOUR) at.setDate(at.getDate() + 1);
  at.setHours(EVENING_HOUR, 0, 0, 0);
  return at.toISOString();
}

/** The server has the rest of its options, and an organiser's Settings changes them. */
const clubNightFields = () => [
  quiet(t("Short races that run by themselves. People join and leave at any moment, and their best rounds count.")),
  startInput(nextEvening(), t("Starts at")),
  repeatInput(),
  settingsFields(preferredSettings(FOR_CLUBS), "tournament", [
    field(t("Rounds; empty: eight"), "rounds", { type: "number", min: 1 }),
    webhookInput(),
  ]),
];

function tournamentFields() {
  const { drop, finalists, best_of, seeding } = optionInputs({});
  return [
    settingsFields(preferredSettings(), "tournament", [
      h("div", { class: "fields" }, drop, finalists, best_of, seeding),
      webhookInput(),
    ]),
    changeableOptions({}, false),
  ];
}

function Plan() {
  const [isClubNight, setClubNight] = useState(true);
  const onChange = (/** @type {Event} */ event) => setClubNight(changedValue(event) === CLUB_NIGHT);
  return [
    select(t("Format"), "format", [[CLUB_NIGHT, t("Club night")], ...Object.entries(formatLabels())], null, {
      onChange,
    }),
    h(Fragment, { key: isClubNight }, isClubNight ? clubNightFields() : tournamentFields()),
  ];
}

/** @param {(code: string) => void} then */
export function openCreation(then) {
  const content = [field(t("Title"), "name", { required: true, maxLength: LONGEST_TITLE }), h(Plan, null)];
  /** @type {Submit} */
  async function create(ask, values, form) {
    const options = { ...readInputs(TOURNAMENT_OPTIONS, form), ...startFrom(values), zone: ownZone() };
    if (values.format === CLUB_NIGHT) Object.assign(options, { format: "series", drop_in: true });
    then((await ask("tournament_create", { ...options, settings: settingsFrom(form) })).tournament);
  }
  openDialog({ title: t("Create a tournament"), content, submit: create, confirm: t("Create") });
}
