// The recovery key: the offer of one, and the form that a password manager saves it from.

import { h } from "preact";
import { t } from "../basics/language.js";
import { forget, recall, remember } from "../basics/storage.js";
import { CopyButton } from "../rooms/invitation.js";
import { openDialog } from "../shell/dialogs.js";
import { tell } from "../shell/notices.js";
import { net, redraw } from "../shell/state.js";
import { button, field } from "../ui/controls.js";
import { quiet, row } from "../ui/parts.js";

/** Other browsers offer to save it when the form is sent. @param {string} id @param {string} password */
function store(id, password) {
  if (window.PasswordCredential)
    navigator.credentials.store(new window.PasswordCredential({ id, password })).catch(() => null);
}

/** A race that starts, Back or a reload takes the key off the screen, and it cannot be shown again. */
const interrupted = () => `key interrupted ${net.id}`;

function noteSaved() {
  forget(interrupted());
  redraw();
}

export function askToReplaceKey() {
  const content = h("p", null, t("The old key stops working at once."));
  openDialog({ title: t("Replace the key"), content, submit: makeKey, confirm: t("Replace") });
}

/** Another device may have made one since this page last heard. @param {Ask} ask */
export const getKey = async (ask) => ((await ask("account")).has_key ? askToReplaceKey() : makeKey(ask));

/** It replaces any earlier key. @param {Ask} ask */
async function makeKey(ask) {
  const { key } = await ask("recovery");
  remember(interrupted(), "yes");
  const name = net.welcome?.player.name ?? "";
  // A manager may put a password of its own making here, which would sign nobody in.
  const onInput = (/** @type {Event} */ event) => Object.assign(event.target ?? {}, { value: key });
  openDialog({
    title: t("Your recovery key"),
    content: [
      h("p", null, t("It signs you in on any device. It is shown only now, so save it, and tell it to nobody.")),
      h(
        "div",
        { class: "recovery-key" },
        h("p", { class: "link" }, key),
        h(CopyButton, { label: t("Copy"), link: key }),
      ),
      h(
        "div",
        { class: "fields" },
        field(t("Your name"), "username", { autocomplete: "username", defaultValue: name }),
        field(t("Recovery key"), "password", {
          type: "password",
          autocomplete: "new-password",
          defaultValue: key,
          onInput,
        }),
      ),
      quiet(t("Save offers it to your password manager. If you have none, copy it or write it down.")),
    ],
    submit: (_ask, { username }) => store(username || name, key),
    confirm: t("Save"),
    dismiss: t("Close"),
    onDone: noteSaved,
  });
}

/** @param {string} words @param {...View} ways */
const offer = (words, ...ways) =>
  h(
    "section",
    { class: "panel key-offer" },
    row(h("p", null, h("b", null, t("Keep your name.")), " ", words), row(ways)),
  );

/** With a result, until the player has saved a key or has put it off. */
export function keyOffer() {
  if (!net.welcome) return null;
  if (net.welcome.has_key)
    return (
      recall(interrupted()) &&
      offer(
        t("If you had no time to save your recovery key, replace it."),
        button(t("Replace the key"), askToReplaceKey),
        button(t("I have saved it"), noteSaved),
      )
    );
  const putOff = `key put off ${net.id}`;
  if (recall(putOff)) return null;
  function later() {
    remember(putOff, "yes");
    tell(t("You can get a key at any time, under Account."));
  }
  return offer(
    t("A browser can forget you. A recovery key brings back your name and your results."),
    button(t("Get a recovery key"), getKey),
    button(t("Not now"), later),
  );
}
