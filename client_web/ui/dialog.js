// Dialogs on the screen. Closing one cancels its request.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../basics/language.js";
import { keyOf } from "../game/hand.js";
import { closeDialog, dialogs } from "../shell/dialogs.js";
import { net } from "../shell/state.js";
import { button, Form, submitButton } from "./controls.js";

/** @param {import("../shell/dialogs.js").Dialog & {id: number}} dialog */
function Dialog({ id, title, content, submit, confirm = t("OK"), confirmKey, dismiss, onDone }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // which gives the focus back
  }, []);
  function close() {
    onDone?.();
    closeDialog(id);
  }
  /** @type {Submit} */
  async function send(ask, values, form, signal) {
    await submit?.(ask, values, form, signal);
    close();
  }
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => keyOf(event) === confirmKey && element.current?.querySelector("form")?.requestSubmit();
  /** @param {boolean} busy @param {View} problem */
  const inside = (busy, problem) => [
    // With nothing to fill in, reading starts at the top, not at the button.
    h("h2", submit ? null : { tabindex: -1, autofocus: true }, title),
    content,
    h(
      "div",
      { class: "row actions" },
      problem,
      h("p", { class: "quiet", role: "status" }, busy && !net.online && t("Waiting for the server…")),
      button(dismiss ?? (submit ? t("Cancel") : t("Close")), close),
      submit && submitButton(confirm, busy),
    ),
  ];
  return h(
    "dialog",
    { ref: element, onCancel: close, onKeyDown, "aria-label": title },
    h(Form, { submit: send, inDialog: true, content: inside }),
  );
}

export const dialogViews = () => dialogs.map((dialog) => h(Dialog, { key: dialog.id, ...dialog }));
