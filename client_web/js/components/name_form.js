// Asking for a name, at the moment when one is needed.

import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { becomeOwnPlayer, shutOut } from "../app/identity.js";
import { net } from "../app/state.js";
import { t } from "../language.js";
import { Cancelled, ServerError } from "../refusal.js";
import { Form, field, submitButton, takeFocus } from "./controls.js";
import { quiet } from "./parts.js";

function suggestion() {
  const names = [
    t("Silver Fox"),
    t("Night Owl"),
    t("Quiet Heron"),
    t("Swift Hare"),
    t("Moon Moth"),
    t("Lucky Otter"),
    t("Bold Lynx"),
    t("Wise Raven"),
  ];
  const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
  return `${names[below(names.length)]} ${10 + below(90)}`;
}

function NameField() {
  const [defaultValue] = useState(suggestion);
  return [
    shutOut.why && h("p", { class: "problem" }, shutOut.why),
    field(t("Your name"), "name", {
      required: true,
      defaultValue,
      ref: takeFocus,
      maxLength: 64,
      autocomplete: "nickname",
    }),
  ];
}

/** @type {Submit} */
async function register(_ask, { name }, form, signal) {
  try {
    await becomeOwnPlayer({ name }, signal);
  } catch (error) {
    if (error instanceof ServerError && error.suggestion)
      Object.assign(form.elements.namedItem("name") ?? {}, { value: error.suggestion });
    throw error;
  }
}

const codeLink = () => h("a", { href: "/link" }, t("I have a one-time code"));

/** On a page that needs a name before it can go on. @param {string} confirm */
export const nameForm = (confirm) =>
  h(Form, {
    submit: register,
    content: (busy, problem) => [h(NameField, null), problem, submitButton(confirm, busy), codeLink()],
  });

/** Over a page, for a request that needs a name. @param {AbortSignal} signal @returns {Promise<void>} */
export function askForName(signal) {
  return new Promise((resolve, reject) => {
    const close = openDialog({
      title: t("What shall we call you?"),
      content: [h(NameField, null), quiet(t("No password and no e-mail. This browser remembers you.")), codeLink()],
      submit: register,
      confirm: t("Continue"),
      onClose: () => (net.welcome ? resolve() : reject(new Cancelled(false))),
    });
    signal.addEventListener("abort", close);
  });
}
