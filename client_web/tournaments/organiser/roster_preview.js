// How a roster was read: its names, what is in doubt, and the choices that change the reading.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { button, changedValue, field } from "../../ui/controls.js";
import { quiet, row } from "../../ui/parts.js";

/** @typedef {Omit<Wire.Fields<"roster_read">, "file">} Choices */

const WHOLE_LINE = 0;

/** @param {string} label @param {string} name @param {unknown[][]} options value and label
 * @param {unknown} value @param {(value: string) => void} choose */
const list = (label, name, options, value, choose) =>
  h(
    "label",
    null,
    label,
    h(
      "select",
      { name, value: String(value), onChange: (/** @type {Event} */ event) => choose(changedValue(event)) },
      options.map(([value, text]) => h("option", { value: String(value) }, String(text))),
    ),
  );

/** A list for each part of the name, and one more to add a part.
 * @param {Wire.RosterRead} reading @param {number[]} columns @param {(columns: number[]) => void} choose */
function columnLists(reading, columns, choose) {
  const options = reading.all_columns.map(({ number, heading, samples }) => [
    number,
    `${number}. ${heading && `${heading}: `}${samples.join(" · ")}`,
  ]);
  const canAdd = columns[0] !== WHOLE_LINE && columns.length < Math.min(options.length, 8);
  return [...columns, ...(canAdd || !columns.length ? [""] : [])].map((column, place) => {
    /** A column that is in use changes places with this one. @param {string} value */
    function put(value) {
      if (value === String(WHOLE_LINE)) return choose([WHOLE_LINE]);
      const chosen = value && Number(value);
      const swapped = [...columns, ""].map((each, at) => (at === place ? chosen : each === chosen ? column : each));
      choose(swapped.filter(Boolean).map(Number));
    }
    return place
      ? list(t("Followed by"), `column${place + 1}`, [["", "—"], ...options], column, put)
      : list(t("Column with the name"), "column1", [...options, [WHOLE_LINE, t("The whole line")]], column, put);
  });
}

/** @param {Wire.RosterRead} reading
 * @param {{choices: Choices, choose: (choices: Choices) => void, problem?: string, isTyped: boolean}} state */
export function rosterReading(reading, { choices, choose, problem, isTyped }) {
  const used = { ...reading, ...choices };
  const change = (/** @type {Choices} */ more) => choose({ ...choices, ...more });
  /** @type {[Wire.Repeats, string][]} */
  const repeats = [
    ["once", t("One person: enter once")],
    ["namesakes", t("Namesakes: enter each, with a number")],
  ];
  /** A doubt is named after the choice that settles it. @param {Wire.RosterDoubt} about */
  function answers(about) {
    if (about === "repeats") return repeats.map(([value, label]) => button(label, () => change({ repeats: value })));
    const leavesOut = about === "last_line" || about === "skip_lines";
    return [
      button(leavesOut ? t("Leave out") : t("It is right as shown"), () => change({ [about]: reading[about] })),
      about === "skip_lines" && button(t("Keep as players"), () => change({ skip_lines: [] })),
    ];
  }
  const doubts = reading.doubts.map(({ about, text }) =>
    h(
      "div",
      { class: "doubt", role: "status", key: about },
      h("p", null, text),
      row(answers(/** @type {Wire.RosterDoubt} */ (about))),
    ),
  );
  const sheets = reading.sheets.map((name, index) => [index + 1, name]);
  const encodings = [...new Set([used.encoding, ...reading.encodings])].sort().map((name) => [name, name]);
  /** Left empty, it is worked out from the file. @param {string} label @param {"first_line" | "last_line"} name */
  const lineField = (label, name) =>
    field(label, name, {
      type: "number",
      min: 1,
      value: choices[name] ?? "",
      placeholder: reading[name],
      onInput: (/** @type {Event} */ event) => change({ [name]: Number(changedValue(event)) || null }),
    });
  /** @param {Event} event */
  const onSkipped = (event) => change({ skip_lines: changedValue(event).match(/\d+/g)?.map(Number) ?? null });
  const controls = h(
    "div",
    { class: "fields" },
    // Another sheet has other columns and lines.
    sheets.length > 1 && list(t("Sheet"), "sheet", sheets, used.sheet, (sheet) => choose({ sheet: Number(sheet) })),
    columnLists(reading, used.columns, (columns) => change({ columns })),
    lineField(t("Line of the first player"), "first_line"),
    lineField(t("Line of the last player"), "last_line"),
    field(t("Lines to leave out"), "skip_lines", {
      key: reading.sheet,
      placeholder: reading.skip_lines.join(", "),
      onInput: onSkipped,
    }),
    choices.repeats &&
      list(t("A repeated name"), "repeats", repeats, choices.repeats, (value) =>
        change({ repeats: /** @type {Wire.Repeats} */ (value) }),
      ),
    !isTyped &&
      used.encoding &&
      list(t("Encoding"), "encoding", encodings, used.encoding, (encoding) => change({ encoding })),
  );
  const names = reading.names.map((name) => h("li", null, h("bdi", null, name)));
  return h(
    "div",
    { class: "stack roster" },
    doubts,
    h("p", { class: "problem", role: "alert" }, problem ?? reading.problem),
    quiet(t("Names read: {number}. Nobody is imported yet.", { number: names.length })),
    names.length > 0 && h("ol", { tabindex: 0 }, names),
    controls,
  );
}
