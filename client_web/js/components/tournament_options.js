// A tournament's options as a form, and the dialog that creates one.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { TOURNAMENT_OPTIONS } from "../generated/protocol.js";
import { t } from "../language.js";
import { field } from "./controls.js";
import { inputsFor, readInputs } from "./inputs.js";
import { preferredSettings, settingsFields, settingsFrom } from "./settings.js";
import { formatLabels } from "./standings.js";

const LONGEST_TITLE = 64;

/** @param {Partial<Wire.Options>} options */
function optionInputs(options) {
  /** @type {Record<Exclude<keyof typeof TOURNAMENT_OPTIONS, "name">, string>} */
  const labels = {
    format: t("Format"),
    rounds: t("Rounds (series, Swiss)"),
    check_in: t("Check-in, seconds"),
    auto_advance: t("Break, seconds; empty: by hand"),
    registration: t("Anyone with the link may enter"),
    drop: t("Worst rounds to drop (series)"),
    finalists: t("Finalists (series)"),
    best_of: t("Games in a knockout match."),
    seeding: t("Seeding"),
  };
  /** @type {Record<Wire.Seeding, string>} */
  const seedings = { rating: t("Rating"), roster: t("Order of entry") };
  return inputsFor(TOURNAMENT_OPTIONS, labels, options, { ...formatLabels(), ...seedings });
}

/** Those that an organiser can change later. @param {Partial<Wire.Options>} options @param {boolean} started */
export function changeableOptions(options, started) {
  const { rounds, check_in, auto_advance, registration } = optionInputs(options);
  return [h("div", { class: "fields" }, !started && rounds, check_in, auto_advance), registration];
}

/** @param {(code: string) => void} then */
export function openCreation(then) {
  const { format, drop, finalists, best_of, seeding } = optionInputs({});
  const content = [
    field(t("Title"), "name", { required: true, maxLength: LONGEST_TITLE }),
    format,
    settingsFields(preferredSettings(), "tournament", h("div", { class: "fields" }, drop, finalists, best_of, seeding)),
    changeableOptions({}, false),
  ];
  /** @type {Submit} */
  async function create(ask, { name }, form) {
    const options = readInputs(TOURNAMENT_OPTIONS, form);
    then((await ask("tournament_create", { ...options, name, settings: settingsFrom(form) })).tournament);
  }
  openDialog({ title: t("Create a tournament"), content, submit: create, confirm: t("Create") });
}
