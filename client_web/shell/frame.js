// What surrounds every page that is not a table: the bar at the top, the news, and the footer.

import { Fragment, h } from "preact";
import { t } from "../basics/language.js";
import { identity } from "../players/identity.js";
import { roundNews } from "../tournaments/news.js";
import { iconButton } from "../ui/controls.js";
import { announcement, callLinks, missedElsewhere, Notice } from "../ui/notice.js";
import { symbol } from "../ui/parts.js";
import { hasStartedOffline } from "./notices.js";
import { openPreferences } from "./preferences_dialog.js";
import { route } from "./router.js";
import { OperatorNotice, shutOutNotice } from "./server_news.js";
import { net } from "./state.js";

function bar() {
  const isVisitor = identity.state === "visitor" || (hasStartedOffline() && !identity.own);
  const links = [
    ["/leaderboards", t("Leaderboards")],
    ["/history", t("History")],
    ["/rules", t("Rules")],
    isVisitor ? ["/link", t("Sign in")] : ["/account", t("Account")],
  ];
  const player = net.welcome?.player;
  return h(
    "header",
    { class: "bar" },
    h("a", { class: "brand", href: "/" }, symbol("moon", "moon"), t("Crescent Race")),
    h(
      "nav",
      { "aria-label": t("Pages") },
      links.map(([href, label]) => h("a", { href, "aria-current": href === location.pathname ? "page" : null }, label)),
    ),
    h(
      "div",
      { class: "who" },
      player && h("a", { href: `/u/${player.id}`, title: t("Your profile") }, h("bdi", null, player.name)),
      iconButton("gear", t("Preferences"), openPreferences),
    ),
  );
}

/** A tournament's own page has these under its heading. */
function tournamentNews() {
  if (route().page === "t") return null;
  const [announced, news] = [announcement(), roundNews()];
  return (
    (announced || news) &&
    h("div", { class: "calls" }, announced, news && h("p", { class: "call", role: "status" }, news))
  );
}

function offlineLine() {
  const line = h(
    "p",
    { class: "call", role: "status" },
    t("No connection. Practice, puzzles and the lesson still work."),
  );
  return hasStartedOffline() && h("div", { class: "calls" }, line);
}

/** @param {View} content */
export function framed(content) {
  const above = [
    offlineLine(),
    h(OperatorNotice, null),
    shutOutNotice(),
    callLinks(),
    tournamentNews(),
    missedElsewhere(),
  ];
  const footer = h("footer", { class: "small-print" }, h("a", { href: "/privacy" }, t("What the server keeps")));
  return h(Fragment, null, bar(), above, content, footer, h(Notice, { kind: "toast" }));
}
