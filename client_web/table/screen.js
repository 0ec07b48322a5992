// A screen that is all table.

import { h } from "preact";
import { OperatorNotice } from "../shell/server_news.js";
import { announcement, callLinks, Notice } from "../ui/notice.js";
import { classes } from "../ui/parts.js";

/** @param {{kind?: string, title: string, top: View, under?: View, table: View, advice?: string, buttons: View,
 *   aside?: View, marks?: Attributes, needsServer?: boolean}} parts */
export function tableScreen({ kind = "", title, top, under, table, advice, buttons, aside, marks, needsServer }) {
  return h(
    "main",
    { class: classes("playing", kind, aside && "with-aside"), ...marks },
    h("h1", { class: "unseen" }, title),
    h("header", null, top),
    h("div", { class: "under" }, h(OperatorNotice, { atTable: true }), under, callLinks(true), announcement(true)),
    table,
    h(Notice, { kind: "notice", otherwise: advice, needsServer }),
    h("footer", null, buttons),
    aside && h("aside", null, aside),
  );
}
