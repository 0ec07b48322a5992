// Signing in with a recovery key or a one-time code. Each has its own form, or a password manager would offer to
// replace the key with a code; but either field takes either.

import { h } from "preact";
import { t } from "../basics/language.js";
import { secretIn } from "../home/pasted_invitation.js";
import { openDialog } from "../shell/dialogs.js";
import { net } from "../shell/state.js";
import { Form, field, submitButton, takeFocus } from "../ui/controls.js";
import { isolated, panel, quiet } from "../ui/parts.js";
import { identity } from "./identity.js";

const LONGEST_CODE = 16; // a key is longer
const AS_TYPED = { required: true, autocapitalize: "characters", spellcheck: false, maxLength: 500 };

/** @param {string} typed @param {AbortSignal} signal */
async function signIn(typed, signal) {
  const secret = secretIn(typed);
  await identity.signIn(secret.length > LONGEST_CODE ? { key: secret } : { code: secret }, signal);
}

/** @param {() => void} then @returns {Submit} */
const signInAnd =
  (then) =>
  (_ask, { password, code }, _form, signal) => {
    const enter = (/** @type {AbortSignal} */ until) => signIn(password ?? code, until).then(then);
    const { own } = identity;
    if (!own) return enter(signal);
    const name = isolated(own.name);
    openDialog({
      title: t("Replace {name} in this browser?", { name }),
      content: h("p", null, t("{name} is kept, and Preferences lets you switch back.", { name })),
      submit: (_again, _values, _confirmation, confirmed) => enter(confirmed),
      confirm: t("Replace"),
    });
  };

/** The key alone says who it is. The name is for a password manager to choose by. @param {string} [name] */
const keyFields = (name) => [
  field(t("Name (optional)"), "username", { autocomplete: "username", defaultValue: name }),
  field(t("Recovery key"), "password", {
    ...AS_TYPED,
    type: "password",
    autocomplete: "current-password",
    ref: name === undefined ? undefined : takeFocus,
  }),
];

const codeHelp = () => t("Get one on your other device: in Preferences, or with crescent link.");

/** Over a name form, so that whatever needed the name goes on. @param {string} name */
export function openSignIn(name = "") {
  const help = quiet([t("No key? A one-time code works here too."), " ", codeHelp()]);
  openDialog({
    title: t("Sign in"),
    content: [keyFields(name), help, lostBoth()],
    submit: signInAnd(() => {}),
    confirm: t("Sign in"),
  });
}

/** Null if the operator has not said. */
export const operatorContact = () =>
  net.server?.contact ? t("To reach the operator: {contact}", { contact: isolated(net.server.contact) }) : null;

const lostBoth = () => quiet([t("With neither, ask the server's operator for a code."), " ", operatorContact()]);

/** @param {() => void} then @param {boolean} focusesCode */
export const signInPanels = (then, focusesCode = false) => [
  panel(
    t("I have a recovery key"),
    h(Form, {
      submit: signInAnd(then),
      content: (busy, problem) => [keyFields(), problem, submitButton(t("Use the key"), busy)],
    }),
  ),
  panel(
    t("I have a one-time code"),
    quiet(codeHelp()),
    h(Form, {
      submit: signInAnd(then),
      content: (busy, problem) => [
        field(t("Code"), "code", { ...AS_TYPED, ref: focusesCode ? takeFocus : undefined }),
        problem,
        submitButton(t("Use the code"), busy, ""),
      ],
    }),
    lostBoth(),
  ),
];
