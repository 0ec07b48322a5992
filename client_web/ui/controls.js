// Buttons, fields and forms. Each shows that its request is waiting, and ignores a second press.

import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../shell/tasks.js";
import { icon } from "./parts.js";

/** The second click of a double click was not meant as a press of its own. @param {MouseEvent} event */
const isSecondClick = (event) => event.detail > 1;

/** @param {{action: Action, repeats?: boolean, more: Attributes, children?: View}} props */
function Button({ action, repeats, more, children }) {
  const { busy, run } = useAction();
  const onClick = (/** @type {MouseEvent} */ event) => (repeats || !isSecondClick(event)) && run(action);
  return h("button", { type: "button", onClick, "aria-busy": busy, ...more }, children);
}

/** @param {View} label @param {Action} action @param {Attributes & {repeats?: boolean, key?: string}} more */
export const button = (label, action, { repeats, key, ...more } = {}) =>
  h(Button, { key: key ?? (typeof label === "string" ? label : undefined), action, repeats, more }, label);
/** @param {View} label @param {Action} action */
export const mainButton = (label, action) => button(label, action, { class: "main" });
/** @param {string} id @param {string} label @param {Action} action @param {Attributes} more */
export const iconButton = (id, label, action, more = {}) =>
  button(icon(id), action, { class: "round", "aria-label": label, title: label, ...more });

/** @param {string} label @param {boolean} busy */
export const submitButton = (label, busy, kind = "main") =>
  h(
    "button",
    {
      class: kind,
      "aria-busy": busy,
      onClick: (/** @type {MouseEvent} */ event) => isSecondClick(event) && event.preventDefault(),
    },
    label,
  );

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

/** For `ref`: `autofocus` works only as a page loads. @param {HTMLInputElement | null} input */
export function takeFocus(input) {
  queueMicrotask(() => {
    input?.focus({ preventScroll: true });
    input?.select();
  });
}

/** The value of the input or list that has changed. @param {Event} event */
export const changedValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** A form keeps what was typed, and shows why it was refused. Its request ends with it.
 * @param {{submit: (ask: Ask, values: FormValues, form: HTMLFormElement, signal: AbortSignal) => unknown,
 *   kind?: string, inDialog?: boolean, content: (busy: boolean, problem: View) => View}} props */
export function Form({ submit, kind, inDialog = false, content }) {
  const [problem, setProblem] = useState("");
  const { busy, run } = useAction({ onRefusal: setProblem, endsWithControl: true, offersCancel: !inDialog });
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    setProblem("");
    run((ask, signal) => submit(ask, values, element, signal));
  }
  // The browser cannot point at a wrong value that is folded away.
  const onInvalidCapture = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", "");
  return h(
    "form",
    { class: kind, onSubmit, onInvalidCapture },
    content(busy, h("p", { class: "problem", role: "alert" }, problem)),
  );
}
