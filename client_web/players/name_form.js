// Asking for a name, at the moment when one is needed.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { Cancelled, ServerError } from "../basics/refusal.js";
import { secretIn } from "../home/pasted_invitation.js";
import { openDialog } from "../shell/dialogs.js";
import { route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { button, Form, field, submitButton, takeFocus } from "../ui/controls.js";
import { isolated, quiet, row } from "../ui/parts.js";
import { identity } from "./identity.js";
import { openSignIn } from "./sign_in.js";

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

/** @typedef {{name: string, refusal: ServerError}} Taken */

/** How each form shows that its name is taken. @type {WeakMap<HTMLFormElement, (taken: Taken | null) => void>} */
const showTaken = new WeakMap();
const linkedInvitation = () => (route().page === "invite" ? route().secret : "");

/** The name stays as it was typed: it may be the player's own. @param {Taken} taken @param {(name: string) => void} take */
function takenChoices({ name, refusal: { message, suggestion: free } }, take) {
  return h(
    "div",
    { class: "doubt" },
    h("p", { role: "alert" }, message),
    row(
      button(t("It is mine: sign in"), () => openSignIn(name)),
      free && button(t("Take {name}", { name: isolated(free) }), () => take(free)),
    ),
  );
}

/** @param {{takesFocus?: boolean}} props */
function NameFields({ takesFocus = true }) {
  const [defaultValue] = useState(suggestion);
  const [taken, setTaken] = useState(/** @type {Taken | null} */ (null));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (input.current?.form) showTaken.set(input.current.form, setTaken);
    if (takesFocus) takeFocus(input.current);
  }, []);
  /** @param {string} value */
  function take(value) {
    Object.assign(input.current ?? {}, { value });
    input.current?.form?.requestSubmit();
  }
  return [
    net.server?.private &&
      !linkedInvitation() &&
      field(t("Invitation"), "invitation", { required: true, autocapitalize: "characters", spellcheck: false }),
    field(t("Your name"), "name", {
      required: true,
      defaultValue,
      ref: input,
      maxLength: 64,
      autocomplete: "nickname",
    }),
    taken && takenChoices(taken, take),
  ];
}

/** @type {Submit} */
async function register(_ask, { name, invitation = linkedInvitation() }, form, signal) {
  showTaken.get(form)?.(null);
  try {
    await identity.signIn({ name, invitation: secretIn(invitation) || undefined }, signal);
  } catch (error) {
    if (!(error instanceof ServerError && error.code === "name_taken")) throw error;
    showTaken.get(form)?.({ name, refusal: error });
    throw new Cancelled(false);
  }
}

/** @param {View} [more] */
const otherWays = (more) =>
  h(
    "div",
    { class: "small-print" },
    button(t("I have a recovery key"), () => openSignIn(), { class: "plain" }),
    h("a", { href: "/link" }, t("I have a one-time code")),
    more,
  );

/** On a page that needs a name before it can go on.
 * @param {string} confirm @param {{offersSignIn?: boolean, onNamed?: () => void}} options */
export const nameForm = (confirm, { offersSignIn = true, onNamed } = {}) =>
  h(Form, {
    submit: (...sent) => register(...sent).then(onNamed),
    content: (busy, problem) => [
      h(NameFields, { takesFocus: offersSignIn }),
      problem,
      submitButton(confirm, busy),
      offersSignIn && otherWays(),
    ],
  });

/** Over a page, for a request that needs a name. @param {AbortSignal} signal @returns {Promise<void>} */
export function askForName(signal) {
  return new Promise((resolve, reject) => {
    const close = openDialog({
      title: t("What shall we call you?"),
      content: [
        h(NameFields, null),
        quiet(t("No password and no e-mail. This browser remembers you.")),
        otherWays(h("a", { href: "/privacy" }, t("What the server keeps"))),
      ],
      submit: register,
      confirm: t("Continue"),
      until: () => net.welcome, // the player may sign in instead, over this dialog or in another tab
      onClose: () => (net.welcome ? resolve() : reject(new Cancelled(false))),
    });
    signal.addEventListener("abort", close);
  });
}
