// Dialogs on the screen. Closing one cancels its request.

import { h } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../basics/language.js";
import { keyOf } from "../game/hand.js";
import { isOn, isOpenRun } from "../game/places.js";
import { closeDialog, dialogs, dialogsAside, putDialogsAside } from "../shell/dialogs.js";
import { currentNotice } from "../shell/notices.js";
import { net } from "../shell/state.js";
import { waitingWords } from "../shell/tasks.js";
import { button, Form, submitButton } from "./controls.js";

/** The form does not go by itself, since the keys that were meant for it would move cards. */
function wayToTable() {
  const { room, me } = net;
  if (!(net.seated && isOn(room) && !room?.paused && me && isOpenRun(me))) return null;
  return h(
    "div",
    { class: "call urgent" },
    h("p", { role: "alert" }, t("Your race is on. What you have typed is kept.")),
    button(t("To the table"), putDialogsAside, { class: "small" }),
  );
}

/** @param {import("../shell/dialogs.js").Dialog & {id: number}} dialog */
function Dialog({ id, title, content, submit, confirm = t("OK"), confirmKey, dismiss, lasts, until, onDone }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const isAside = dialogsAside.some((dialog) => dialog.id === id);
  useLayoutEffect(() => {
    const dialog = element.current;
    if (!isAside) dialog?.showModal();
    return () => dialog?.close(); // which gives the focus back
  }, [isAside]);
  useEffect(() => {
    if (until?.()) closeDialog(id);
  });
  const notice = dialogs.at(-1)?.id === id && currentNotice(); // the page's own line would be dimmed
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
      lasts && wayToTable(),
      problem,
      h("p", { class: "told", role: "status" }, notice),
      h("p", { class: "quiet", role: "status" }, busy && !net.online && waitingWords()),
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

export const dialogViews = () =>
  [...dialogs, ...dialogsAside].sort((a, b) => a.id - b.id).map((dialog) => h(Dialog, { key: dialog.id, ...dialog }));
