// What surrounds every page that is not a table: the bar at the top, the news, and the footer.

import { Fragment, h } from "preact";
import { t } from "../basics/language.js";
import { identity } from "../players/identity.js";
import { button } from "../ui/controls.js";
import { announcement, callLinks, missedElsewhere, Notice } from "../ui/notice.js";
import { icon, symbol } from "../ui/parts.js";
import { openPreferences } from "./preferences_dialog.js";
import { route } from "./router.js";
import { OperatorNotice, shutOutNotice } from "./server_news.js";
import { net } from "./state.js";

function bar() {
  const links = [
    ["/leaderboards", t("Leaderboards")],
    ["/history", t("History")],
    ["/rules", t("Rules")],
    identity.state === "visitor" ? ["/link", t("Sign in")] : ["/account", t("Account")],
  ];
  const name = net.welcome?.player.name;
  return h(
    "header",
    { class: "bar" },
    h("a", { class: "brand", href: "/" }, symbol("moon", "moon"), t("Crescent Race")),
    h(
      "nav",
      { "aria-label": t("Pages") },
      links.map(([href, label]) => h("a", { href, "aria-current": href === location.pathname ? "page" : null }, label)),
    ),
    button([name && h("bdi", null, name), icon("gear")], openPreferences, {
      class: "who",
      title: t("Preferences"),
      "aria-label": name ? `${name}: ${t("Preferences")}` : t("Preferences"),
    }),
  );
}

/** A tournament's own page has the announcement in its heading. @param {View} content */
export function framed(content) {
  const announced = route().page !== "t" && announcement();
  const news = announced && h("div", { class: "calls" }, announced);
  const above = [h(OperatorNotice, null), shutOutNotice(), callLinks(), news, missedElsewhere()];
  const footer = h("footer", { class: "small-print" }, h("a", { href: "/privacy" }, t("What the server keeps")));
  return h(Fragment, null, bar(), above, content, footer, h(Notice, { kind: "toast" }));
}
