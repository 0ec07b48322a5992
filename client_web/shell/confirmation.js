// Before something is destroyed, the server says what will happen and the player agrees to it.
import { h } from "preact";
import { refusedWith, ServerError } from "../basics/refusal.js";
import { openDialog } from "./dialogs.js";

/** @template {Wire.Act | "tournament_join"} Type
 * @param {Ask} ask @param {Type} type @param {Wire.Fields<Type>} fields @param {string} title
 * @param {(reply: Wire.ReplyTo<Type>) => unknown} then */
export async function askFirst(ask, type, fields, title, then = () => {}) {
  try {
    then(await ask(type, { ...fields, ask_first: true }));
  } catch (error) {
    if (!refusedWith(error, "confirm")) throw error;
    // With its tag, the server asks anew if the answer has come too late to be true.
    const agreed = error instanceof ServerError && error.tag;
    const submit = async (/** @type {Ask} */ again) =>
      agreed ? askFirst(again, type, { ...fields, agreed }, title, then) : then(await again(type, fields));
    openDialog({ title, content: h("p", null, error.message), submit, confirm: title });
  }
}
