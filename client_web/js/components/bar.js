// The bar at the top of every page that is not a table.

import { h } from "preact";
import { identity } from "../app/identity.js";
import { net } from "../app/state.js";
import { t } from "../language.js";
import { button } from "./controls.js";
import { icon, symbol } from "./parts.js";
import { openPreferences } from "./preferences.js";

export function bar() {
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
