// The line that says what went wrong, or what is being waited for.

import { h } from "preact";
import { t } from "../basics/language.js";
import { waitingLine } from "../modes/quick_wait.js";
import { missedWords } from "../rooms/race_news.js";
import { calls } from "../shell/calls.js";
import { currentNotice } from "../shell/notices.js";
import { route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";
import { overdue } from "../shell/tasks.js";
import { noteAnnouncementRead, unreadAnnouncement } from "../tournaments/entries.js";
import { button } from "./controls.js";
import { classes, icon } from "./parts.js";

/** @param {{kind: string, otherwise?: string}} props */
export function Notice({ kind, otherwise = "" }) {
  const text = currentNotice() || (overdue.size ? t("Waiting for the server…") : "");
  function cancel() {
    for (const task of overdue) task.abort();
  }
  return h(
    "div",
    { class: classes(kind, text && "urgent", !text && !otherwise && "silent") },
    h("p", { role: "status" }, text || otherwise),
    overdue.size > 0 && button(t("Cancel"), cancel, { class: "small" }),
  );
}

/** Moves that missed a race which is not on the screen. */
export function missedElsewhere() {
  const { missed, room } = net;
  const isShown = route().id !== "" && [room?.race, room?.last_result?.race].includes(missed?.race);
  if (!missed || isShown) return null;
  function dismiss() {
    net.missed = null;
    redraw();
  }
  return h(
    "div",
    { class: "calls" },
    h(
      "div",
      { class: "call urgent", role: "alert" },
      missedWords(missed.race),
      button(t("OK"), dismiss, { class: "small" }),
    ),
  );
}

/** An organiser's announcement is shown whole, until it is tapped away. @param {string} kind */
export function announcement(kind = "") {
  const text = unreadAnnouncement();
  function dismiss() {
    noteAnnouncementRead();
    redraw();
  }
  return (
    text &&
    h(
      "div",
      { class: `call urgent ${kind}`, role: "alert" },
      h("bdi", null, text),
      button(t("OK"), dismiss, { class: "small" }),
    )
  );
}

/** What waits for the player elsewhere. */
export function callLinks() {
  const links = calls().map(({ path, text, urgent }) =>
    h("a", { key: path, href: path, class: classes("call", urgent && "urgent") }, h("span", null, text), icon("right")),
  );
  const waiting = waitingLine();
  return (
    (links.length > 0 || waiting) && h("nav", { class: "calls", "aria-label": t("Waiting for you") }, waiting, links)
  );
}
