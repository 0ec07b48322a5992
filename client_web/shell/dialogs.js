// The open dialogs, the topmost last.
import { tell } from "./notices.js";
import { redraw } from "./state.js";

/** With `submit` it is a form, which stays open while the server refuses it.
 * One that `lasts` stays open when a race begins or ends, and can be put aside with what has been typed in it.
 * It closes by itself once `until` holds.
 * `onDone` comes only if the player closes it, and `onClose` also if a race or another page does.
 * @typedef {{title: string, content?: View, submit?: Submit, confirm?: string, confirmKey?: string,
 *   dismiss?: string, lasts?: boolean, until?: () => unknown, onDone?: () => void, onClose?: () => void}} Dialog */

/** @type {(Dialog & {id: number})[]} */
export const dialogs = [];
/** Out of sight, until they are taken up again. @type {typeof dialogs} */
export const dialogsAside = [];
let opened = 0;

/** @param {Dialog} dialog @returns {() => void} closes it */
export function openDialog(dialog) {
  const id = ++opened;
  dialogs.push({ ...dialog, id });
  tell(""); // or the answer to an earlier act would show in it
  redraw();
  return () => closeDialog(id);
}

/** @param {typeof dialogs} list @param {number} id @returns {typeof dialogs} it, if it was there */
function takeFrom(list, id) {
  const index = list.findIndex((dialog) => dialog.id === id);
  return index < 0 ? [] : list.splice(index, 1);
}

/** @param {number} id */
export function closeDialog(id) {
  for (const dialog of [...takeFrom(dialogs, id), ...takeFrom(dialogsAside, id)]) dialog.onClose?.();
  redraw();
}

/** At a turning point of a race. */
export function closeDialogs() {
  for (const { id, lasts } of [...dialogs]) if (!lasts) closeDialog(id);
}

/** When their page, or their player, has gone. */
export function closeAllDialogs() {
  for (const { id } of [...dialogs, ...dialogsAside]) closeDialog(id);
}

export function putDialogsAside() {
  closeDialogs();
  dialogsAside.push(...dialogs.splice(0));
  redraw();
}

/** @param {number} id */
export function takeUpDialog(id) {
  dialogs.push(...takeFrom(dialogsAside, id));
  redraw();
}
