// Importing a roster. The server reads the file, so that it is read one way everywhere; the organiser sees how first.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../basics/language.js";
import { Cancelled, Refusal } from "../../basics/refusal.js";
import { askFirst } from "../../shell/confirmation.js";
import { openDialog } from "../../shell/dialogs.js";
import { useLoad } from "../../shell/tasks.js";
import { changedValue, field } from "../../ui/controls.js";
import { pending } from "../../ui/parts.js";
import { handOut } from "./personal_links.js";
import { rosterReading } from "./roster_preview.js";

const MOST_BYTES = 90000; // it must fit one frame, in base64
const TYPING_MS = 300;

/** @typedef {import("./roster_preview.js").Choices} Choices */
/** Names to import, or why there are none yet. @typedef {{names?: string[], why?: string}} Outcome */

/** @param {Blob} blob */
async function inBase64(blob) {
  if (blob.size > MOST_BYTES) throw new Refusal("limit", "That file is too large. Keep only the column of names.");
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new Refusal("bad_roster", "That file could not be read. Choose it again.");
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {{blob: Blob, isTyped: boolean, outcome: Outcome}} props */
function Preview({ blob, isTyped, outcome }) {
  const [choices, choose] = useState(/** @type {Choices} */ ({}));
  const { value, problem } = useLoad(
    async (ask) => ask("roster_read", { file: await inBase64(blob), ...choices }),
    [choices],
  );
  // The controls stay while the next reading comes, and when a choice is refused.
  const latest = useRef(value);
  latest.current = value ?? latest.current;
  const why = problem ?? value?.problem ?? (value?.doubts.length ? t("Answer the question above first.") : undefined);
  Object.assign(outcome, { why, names: why ? undefined : value?.names });
  if (!latest.current) return pending(problem);
  return rosterReading(latest.current, { choices, choose, problem, isTyped });
}

/** Each source has an outcome of its own, so that a late reading of an earlier one is never imported.
 * @param {{latest: {outcome: Outcome}}} props */
function Roster({ latest }) {
  const [source, setSource] = useState({ blob: new Blob(), key: 0, isTyped: false, outcome: {} });
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);
  /** The other input is emptied, so that it is plain which one counts.
   * @param {Event} event @param {Blob} blob @param {boolean} isTyped */
  function take(event, blob, isTyped) {
    const { form } = /** @type {HTMLInputElement} */ (event.target);
    /** @type {HTMLInputElement} */ (form?.elements.namedItem(isTyped ? "upload" : "typed")).value = "";
    const outcome = {};
    latest.outcome = outcome;
    clearTimeout(timer.current);
    timer.current = setTimeout(
      () => setSource(({ key }) => ({ blob, key: key + 1, isTyped, outcome })),
      isTyped ? TYPING_MS : 0,
    );
  }
  /** @param {Event} event */
  const onChange = (event) =>
    take(event, /** @type {HTMLInputElement} */ (event.target).files?.[0] ?? new Blob(), false);
  /** @param {Event} event */
  const onInput = (event) => take(event, new Blob([changedValue(event)]), true);
  return [
    field(t("A file: .csv, .txt or .xlsx"), "upload", { type: "file", onChange }),
    h("label", null, t("Or names, one on a line"), h("textarea", { name: "typed", rows: 3, onInput })),
    source.key > 0 && (source.blob.size > 0 || !source.isTyped) && h(Preview, source),
  ];
}

/** @param {string} tournament */
export function openRosterImport(tournament) {
  const latest = { outcome: /** @type {Outcome} */ ({}) };
  /** @type {Submit} */
  async function submit(ask, { reason }) {
    const { names, why = t("Choose a file or type names, and check what was read.") } = latest.outcome;
    if (!names) throw new Refusal("bad_roster", "{message}", { message: why });
    await askFirst(ask, "tournament_roster", { tournament, names, reason }, t("Import"), (reply) => {
      close();
      handOut(reply);
    });
    throw new Cancelled(false); // under a question it stays open, so that Cancel loses no names
  }
  const content = [h(Roster, { latest }), field(t("Why (anybody can read this)"), "reason", { maxLength: 500 })];
  const close = openDialog({ title: t("Import a roster"), content, submit, confirm: t("Import"), lasts: true });
}
