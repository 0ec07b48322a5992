// What surrounds every page that is not a table.
import { Fragment, h } from "preact";
import { route } from "../app/router.js";
import { t } from "../language.js";
import { bar } from "./bar.js";
import { announcement, callLinks, missedElsewhere, Notice } from "./notice.js";
import { OperatorNotice, shutOutNotice } from "./server_news.js";

/** A tournament's own page has the announcement in its heading. @param {View} content */
export function framed(content) {
  const announced = route().page !== "t" && announcement();
  const news = announced && h("div", { class: "calls" }, announced);
  const above = [h(OperatorNotice, null), shutOutNotice(), callLinks(), news, missedElsewhere()];
  const footer = h("footer", { class: "small-print" }, h("a", { href: "/privacy" }, t("What the server keeps")));
  return h(Fragment, null, bar(), above, content, footer, h(Notice, { kind: "toast" }));
}
