// The line that says what went wrong, or what is being waited for.

import { h } from "preact";
import { t } from "../basics/language.js";
import { waitingLine } from "../modes/quick_wait.js";
import { missedWords } from "../rooms/race_news.js";
import { calls, callWords, pathOf } from "../shell/calls.js";
import { dialogs, dialogsAside, takeUpDialog } from "../shell/dialogs.js";
import { currentNotice } from "../shell/notices.js";
import { route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";
import { overdue, waitingWords } from "../shell/tasks.js";
import { noteAnnouncementRead, roundNews, unreadAnnouncement } from "../tournaments/news.js";
import { button } from "./controls.js";
import { classes, icon } from "./parts.js";
import { tableBanner } from "./table_banner.js";

/** While a dialog is open, that shows it instead. At a round's table, the round's news stays in this line.
 * @param {{kind: string, otherwise?: string, needsServer?: boolean}} props */
export function Notice({ kind, otherwise = "", needsServer = true }) {
  const [told, waits] = [!dialogs.length && currentNotice(needsServer), overdue.size ? waitingWords() : ""];
  const text = net.isAway ? waits || told : told || waits;
  const news = kind === "notice" && route().page === "t" && roundNews();
  const standing = [otherwise, news].filter(Boolean).join(" · ");
  function cancel() {
    for (const task of overdue) task.abort();
  }
  return h(
    "div",
    { class: classes(kind, text && "urgent", !text && !standing && "silent") },
    h("p", { role: "status" }, text || standing),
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

/** An organiser's announcement stays until it is tapped away. */
export function announcement(atTable = false) {
  const text = unreadAnnouncement();
  function dismiss() {
    noteAnnouncementRead();
    redraw();
  }
  if (!text) return null;
  if (atTable) return tableBanner(net.tournament?.name ?? "", text, dismiss);
  return h(
    "div",
    { class: "call urgent", role: "alert" },
    h("span", null, route().page !== "t" && [h("bdi", null, net.tournament?.name), ": "], h("bdi", null, text)),
    button(t("OK"), dismiss, { class: "small" }),
  );
}

/** What waits for the player elsewhere. */
export function callLinks(atTable = false) {
  const links = calls(atTable).map((call) =>
    h(
      "a",
      { key: pathOf(call), href: pathOf(call), class: classes("call", call.urgent && "urgent") },
      h("span", null, callWords(call)),
      icon("right"),
    ),
  );
  const forms = dialogsAside.map(({ id, title }) =>
    button([t("Back to “{title}”", { title }), icon("right")], () => takeUpDialog(id), { key: `${id}`, class: "call" }),
  );
  const all = [waitingLine(), ...links, ...forms].filter(Boolean);
  return all.length > 0 && h("nav", { class: "calls", "aria-label": t("Waiting for you") }, all);
}
