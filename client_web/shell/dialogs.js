// The open dialogs, the topmost last.
import { redraw } from "./state.js";

/** With `submit` it is a form, which stays open while the server refuses it.
 * `onDone` comes only if the player closes it, and `onClose` also if a race or another page does.
 * @typedef {{title: string, content?: View, submit?: Submit, confirm?: string, confirmKey?: string,
 *   dismiss?: string, onDone?: () => void, onClose?: () => void}} Dialog */

/** @type {(Dialog & {id: number})[]} */
export const dialogs = [];
let opened = 0;

/** @param {Dialog} dialog @returns {() => void} closes it */
export function openDialog(dialog) {
  const id = ++opened;
  dialogs.push({ ...dialog, id });
  redraw();
  return () => closeDialog(id);
}

/** @param {number} id */
export function closeDialog(id) {
  const index = dialogs.findIndex((dialog) => dialog.id === id);
  if (index >= 0) dialogs.splice(index, 1)[0].onClose?.();
  redraw();
}

export function closeDialogs() {
  for (const { id } of [...dialogs]) closeDialog(id);
}
