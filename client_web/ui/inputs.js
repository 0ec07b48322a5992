// Inputs for the fields of a request, with the kinds, defaults and bounds that the models give them.

import { checkbox, field, select } from "./controls.js";

/** @template {Record<string, Wire.Field<unknown>>} Specs
 * @typedef {{[Name in keyof Specs]: Specs[Name] extends Wire.Field<infer Value> ? Value : never}} ValuesOf */

/** An input for each label.
 * @template {string} Name
 * @param {Record<NoInfer<Name>, Wire.Field<unknown>>} specs
 * @param {Record<Name, string>} labels
 * @param {Partial<Record<NoInfer<Name>, unknown>>} values in place of the defaults
 * @param {Record<string, string>} choiceLabels
 * @returns {Record<Name, View>} */
export function inputsFor(specs, labels, values = {}, choiceLabels = {}) {
  const names = /** @type {Name[]} */ (Object.keys(labels));
  const inputs = names.map((name) => {
    const value = name in values ? values[name] : specs[name].default;
    return [name, input(labels[name], name, specs[name], value, choiceLabels)];
  });
  return Object.fromEntries(inputs);
}

/** @param {string} label @param {string} name @param {Wire.Field<unknown>} spec @param {unknown} value
 * @param {Record<string, string>} choiceLabels */
function input(label, name, spec, value, choiceLabels) {
  if (spec.kind === "boolean") return checkbox(label, name, Boolean(value));
  if (spec.choices) {
    const choices = spec.choices.map(String).map((choice) => [choice, choiceLabels[choice]]);
    return select(label, name, choices, String(value));
  }
  const defaultValue = value ?? "";
  if (spec.kind !== "integer") return field(label, name, { defaultValue, maxLength: spec.longest });
  return field(label, name, {
    type: "number",
    defaultValue,
    min: spec.least,
    max: spec.most,
    required: !spec.nullable,
  });
}

/** The fields that the form has inputs for.
 * @template {Record<string, Wire.Field<unknown>>} Specs
 * @param {Specs} specs @param {HTMLFormElement} form @returns {Partial<ValuesOf<Specs>>} */
export function readInputs(specs, form) {
  const entries = Object.entries(specs).flatMap(([name, spec]) => {
    const element = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    return element ? [[name, valueIn(element, spec)]] : [];
  });
  return Object.fromEntries(entries);
}

/** @param {HTMLInputElement} element @param {Wire.Field<unknown>} spec */
function valueIn(element, spec) {
  if (spec.kind === "boolean") return element.checked;
  if (spec.nullable && !element.value.trim()) return null;
  return spec.kind === "integer" ? Number(element.value) : element.value;
}
