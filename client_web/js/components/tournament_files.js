// An organiser's files: the roster that goes in, and the invitations and results that come out.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { language, t } from "../language.js";
import { Refusal } from "../refusal.js";
import { button, field } from "./controls.js";
import { linkTo } from "./invitation.js";
import { download, grid } from "./parts.js";

const MOST_ROSTER_BYTES = 90000; // it must fit one frame, in base64
const SEPARATOR = language === "ru" ? ";" : ",";

export const rosterInputs = () => [
  field(t("A CSV file or a list"), "upload", { type: "file" }),
  h("label", null, t("Or names, one on a line"), h("textarea", { name: "typed", rows: 5 })),
];

/** The server reads the file, so that it is read one way everywhere. @param {HTMLFormElement} form */
export async function rosterFrom(form) {
  const data = new FormData(form);
  const upload = /** @type {File} */ (data.get("upload"));
  const bytes = new Uint8Array(await (upload.size ? upload : new Blob([data.get("typed") ?? ""])).arrayBuffer());
  if (bytes.length > MOST_ROSTER_BYTES)
    throw new Refusal("limit", "That file is too large. Keep only the column of names.");
  return { file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {Wire.Invitations} reply */
export function handOut({ tournament, invitations }) {
  const links = invitations.map((row) => [row.name, linkTo(`/t/${tournament}#${row.code}`)]);
  // A leading quote keeps a name such as =1+1 from being a formula.
  const cell = (/** @type {string} */ text) => `"${text.replace(/^[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"`;
  const csv = `\ufeff${[["name", "invitation"], ...links].map((cells) => `${cells.map(cell).join(SEPARATOR)}\r\n`).join("")}`;
  const content = [
    grid(
      [t("Player"), ""],
      links.map(([name, link]) => [h("bdi", null, name), h("span", { class: "link" }, link)]),
    ),
    button(t("Save as CSV"), () => download("invitations.csv", csv)),
  ];
  openDialog({ title: t("Personal invitation; each works once"), content });
}

/** @param {Ask} ask @param {string} tournament @param {"csv" | "json"} format */
export async function exportAs(ask, tournament, format) {
  let text = "";
  for (let [part, more] = [0, true]; more; part += 1) {
    const reply = await ask("tournament_export", { tournament, format, part, separator: SEPARATOR });
    [text, more] = [text + reply.text, reply.more];
  }
  download(`${tournament}.${format}`, text);
}
