// Files that come out of a tournament: its results, and the personal links.

import { language, t } from "../../basics/language.js";
import { openDialog } from "../../shell/dialogs.js";
import { select } from "../../ui/controls.js";
import { download, joinParts } from "../../ui/parts.js";

/** What the reader's spreadsheet is likely to expect. */
const USUAL_SEPARATOR = language === "ru" ? ";" : ",";

/** @param {string} name @param {string[][]} rows */
export function saveCsv(name, rows) {
  // A leading quote keeps a name such as =1+1 from being a formula.
  const cell = (/** @type {string} */ text) => `"${text.replace(/^[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"`;
  download(name, `\ufeff${rows.map((cells) => `${cells.map(cell).join(USUAL_SEPARATOR)}\r\n`).join("")}`);
}

/** @param {Ask} ask @param {Wire.Fields<"tournament_export">} fields */
export const exported = (ask, fields) => joinParts((part) => ask("tournament_export", { ...fields, part }));

/** @param {string} tournament */
export function openExport(tournament) {
  const kinds = [
    [",", t("CSV with commas")],
    [";", t("CSV with semicolons")],
    ["\t", t("CSV with tabs")],
    ["json", "JSON"],
  ];
  /** @type {Submit} */
  async function submit(ask, { kind }) {
    const format = kind === "json" ? "json" : "csv";
    const separator = kind === ";" || kind === "\t" ? kind : ",";
    download(`${tournament}.${format}`, await exported(ask, { tournament, format, separator }));
  }
  const content = select(t("Kind of file"), "kind", kinds, USUAL_SEPARATOR);
  openDialog({ title: t("Save the results"), content, submit, confirm: t("Save") });
}
