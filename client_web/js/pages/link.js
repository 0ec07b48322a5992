// Becoming a player from another device, with a one-time code.

import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { becomeOwnPlayer, isSettled, ownPlayer } from "../app/identity.js";
import { goBack } from "../app/router.js";
import { net } from "../app/state.js";
import { Form, field, submitButton, takeFocus } from "../components/controls.js";
import { framed } from "../components/frame.js";
import { isolated, panel, quiet } from "../components/parts.js";
import { t } from "../language.js";

/** @type {Submit} */
async function redeem(_ask, { code }, _form, signal) {
  await net.until(() => isSettled() || net.failure).catch(() => null);
  await becomeOwnPlayer({ code }, signal);
  goBack("/");
}

/** @type {Submit} */
function submit(ask, values, form, signal) {
  const own = ownPlayer();
  if (!own) return redeem(ask, values, form, signal);
  const name = isolated(own.name);
  openDialog({
    title: t("Replace {name} in this browser?", { name }),
    content: h("p", null, t("{name} is kept, and Preferences lets you switch back.", { name })),
    submit: (again, _values, _form, confirmed) => redeem(again, values, form, confirmed),
    confirm: t("Replace"),
  });
}

export function LinkPage() {
  /** @param {boolean} busy @param {View} problem */
  const content = (busy, problem) => [
    field(t("Code"), "code", { required: true, ref: takeFocus, autocapitalize: "characters", spellcheck: false }),
    problem,
    submitButton(t("Use the code"), busy),
  ];
  const help = quiet(t("Get one on your other device: in Preferences, or with crescent link."));
  return framed(
    h(
      "main",
      { class: "narrow" },
      h("h1", null, t("I have a one-time code")),
      panel(null, help, h(Form, { submit, content })),
    ),
  );
}
