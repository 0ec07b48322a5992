// What the server's operator has said to everyone, and why this browser's player was not let in.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../basics/language.js";
import { recall, remember } from "../basics/storage.js";
import { identity } from "../players/identity.js";
import { operatorContact } from "../players/sign_in.js";
import { button } from "../ui/controls.js";
import { isolated, linkButton, row } from "../ui/parts.js";
import { tableBanner } from "../ui/table_banner.js";
import { openDialog } from "./dialogs.js";
import { route } from "./router.js";
import { net, redraw } from "./state.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** @param {{atTable?: boolean}} props */
export function OperatorNotice({ atTable = false }) {
  const { notice } = net;
  useEffect(() => {
    const timer = notice && setTimeout(redraw, Math.min(LONGEST_TIMER_MS, (net.remaining("notice") ?? 0) + 50));
    return () => clearTimeout(timer ?? 0);
  }, [notice]);
  const mark = `${notice?.number} ${notice?.text}`;
  if (!notice?.text || !net.remaining("notice") || recall("notice read") === mark) return null;
  function dismiss() {
    remember("notice read", mark);
    redraw();
  }
  const title = t("From the operator");
  if (atTable) return tableBanner(title, notice.text, dismiss);
  return h(
    "div",
    { class: "calls operator" },
    h(
      "div",
      { class: "call urgent", role: "status" },
      h("p", null, h("small", null, title), h("bdi", null, notice.text)),
      button(t("OK"), dismiss, { class: "small" }),
    ),
  );
}

/** @param {NonNullable<typeof identity.unreadShutOut>} shutOut */
function shutOutWords({ name, ban, isDeleted }) {
  if (ban) return [ban, t("If the ban is lifted, reload this page to sign in again."), operatorContact()];
  if (isDeleted)
    return [
      t("The account {name} has been deleted, and cannot be brought back.", { name: isolated(name) }),
      t("You can play on under a new name."),
    ];
  const signedOut = name
    ? t("{name} has been signed out of this browser.", { name: isolated(name) })
    : t("You have been signed out of this browser.");
  return [signedOut, t("A recovery key or a one-time code signs you in again.")];
}

function askToForget() {
  const title = t("Delete what this browser keeps");
  const content = h("p", null, t("Your sign-in goes, and so do games and puzzles that have not reached the server."));
  openDialog({ title, content, submit: () => identity.forgetShutOut() });
}

export function shutOutNotice() {
  const shutOut = identity.unreadShutOut;
  if (!shutOut) return null;
  const hasForms = route().page === "link" || net.server?.private;
  const isSignedOut = !shutOut.ban && !shutOut.isDeleted;
  return h(
    "div",
    { class: "calls" },
    h(
      "div",
      { class: "call urgent shut-out", role: "alert" },
      h("p", null, shutOutWords(shutOut).join(" ")),
      row(
        isSignedOut && !hasForms && linkButton(t("Sign in"), "/link"),
        button(t("OK"), () => identity.noteShutOutRead()),
        isSignedOut && button(t("Delete what this browser keeps"), askToForget),
      ),
    ),
  );
}
