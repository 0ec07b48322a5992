// Small pieces that pages are built from. Text only ever becomes text nodes.

import { t } from "../language.js";
import { Refusal } from "../refusal.js";
import { attempt, draw, h, ui } from "./app.js";

/** @typedef {(values: FormValues, form: HTMLFormElement) => unknown} Submit */

/** @param {View} label @param {() => unknown} action @param {Attributes} more */
export const button = (label, action, more = {}) =>
  h("button", { type: "button", onClick: () => attempt(action), ...more }, label);
/** @param {View} label @param {() => unknown} action */
export const mainButton = (label, action) => button(label, action, { class: "main" });
/** @param {View} label @param {string} href */
export const linkButton = (label, href) => h("a", { class: "button", href }, label);
/** @param {...View} children */
export const row = (...children) => h("div", { class: "row" }, ...children);
/** @param {View} title @param {...View} children */
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, title && h("h2", null, title), ...children);
/** @param {View} text */
export const quiet = (text) => h("p", { class: "quiet" }, text);
/** @param {string} id @param {string} kind */
export const symbol = (id, kind) => h("svg", { class: kind, "aria-hidden": "true" }, h("use", { href: `#${id}` }));

/** A whole page that says why there is nothing to show. @param {string} why @param {View} remedy */
export const apology = (why, remedy = null) =>
  h(
    "main",
    { class: "narrow" },
    panel(null, h("p", { role: "alert" }, why), row(remedy, linkButton(t("First page"), "/"))),
  );

/** A right-to-left name must not reorder its neighbours. @param {Wire.Person & {bot?: boolean}} person */
export function named(person) {
  const tag = person.id.startsWith("ghost:") ? t("ghost") : person.bot && t("bot");
  return [h("bdi", null, person.name), tag && h("small", { class: "tag" }, tag)];
}

/** @param {View[]} header @param {View[][]} rows @param {number} own the reader's row */
export function grid(header, rows, own = -1) {
  const body = rows.map((cells, index) =>
    h(
      "tr",
      { class: index === own ? "own" : "" },
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  const head = h(
    "tr",
    null,
    header.map((cell) => h("th", { scope: "col" }, cell)),
  );
  return h("div", { class: "scroll" }, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

/** @param {string} label @param {string} name @param {Attributes} more */
export const field = (label, name, more = {}) =>
  h("label", null, label, h("input", { name, autocomplete: "off", ...more }));
/** @param {string} label @param {string} name @param {boolean} on */
export const checkbox = (label, name, on) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, defaultChecked: on }), label);
/** @param {string} label @param {string} name @param {string[][]} choices value and label
 * @param {string | null} chosen @param {Attributes} more */
export const select = (label, name, choices, chosen = null, more = {}) =>
  h(
    "label",
    null,
    label,
    h(
      "select",
      { name, ...more },
      choices.map(([value, text]) => h("option", { value, defaultSelected: value === chosen }, text)),
    ),
  );

/** @param {Submit} submit @param {Attributes} more @param {...View} children */
export function form(submit, more, ...children) {
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    attempt(() => submit(values, element));
  };
  // The browser cannot point at a wrong value that is folded away.
  const onInvalidCapture = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", "");
  return h("form", { onSubmit, onInvalidCapture, ...more }, ...children);
}

/** The value of the input or list that has changed. @param {Event} event */
export const changedValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

export function closeDialog() {
  ui.dialog = null;
  draw();
}

/** With `submit` it is a form, which stays open while the server refuses it.
 * @param {string} title @param {View} content @param {Submit | null} submit @param {string} confirm */
export function openDialog(title, content, submit = null, confirm = t("OK")) {
  let [problem, busy] = ["", false];
  const key = Math.random();
  /** @type {Submit} */
  async function send(values, element) {
    if (busy) return;
    busy = true;
    try {
      await submit?.(values, element);
      if (ui.dialog === view) closeDialog();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    }
    busy = false;
  }
  /** @param {HTMLDialogElement | null} element */
  const ref = (element) => {
    queueMicrotask(() => element?.isConnected && !element.open && element.showModal());
  };
  const view = () =>
    h(
      "dialog",
      { key, ref, onCancel: closeDialog, "aria-label": title },
      form(
        send,
        {},
        // With nothing to fill in, reading starts at the top, not at the button.
        h("h2", submit ? null : { tabindex: -1, autofocus: true }, title),
        content,
        row(
          h("p", { class: "problem", role: "alert" }, problem),
          button(submit ? t("Cancel") : t("Close"), closeDialog),
          submit && h("button", { class: "main" }, confirm),
        ),
      ),
    );
  ui.dialog = view;
  draw();
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
