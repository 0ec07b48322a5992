// What surrounds every page: the bar, the preferences, notices and dialogs.
import { language, t } from "../language.js";
import { recall, remember } from "../storage.js";
import { h, net, ui } from "./app.js";
import { button, checkbox, linkButton, openDialog, quiet, select, symbol } from "./parts.js";

export function applyPreferences() {
  Object.assign(document.documentElement.dataset, {
    theme: recall("theme") ?? "auto",
    colours: recall("colours") ?? "2",
  });
}

async function showLinkCode() {
  const { code } = await net.request("link");
  openDialog(t("Use this identity elsewhere"), [
    h("p", { class: "link code" }, code.replace(/(....)(?=.)/g, "$1-")),
    quiet(t("It works once, for ten minutes. Enter it on the page's first screen, or give it to crescent link.")),
  ]);
}

export function openPreferences() {
  const themes = [
    ["auto", t("As the device")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  const languages = [
    ["en", "English"],
    ["ru", "Русский"],
  ];
  const content = [
    select(t("Language"), "language", languages, language),
    select(t("Theme"), "theme", themes, recall("theme")),
    checkbox(t("Four colours for the suits"), "four", recall("colours") === "4"),
    net.welcome && button(t("Use this identity elsewhere"), showLinkCode),
    linkButton(t("I have a one-time code"), "/link"),
  ];
  openDialog(t("Preferences"), content, (values) => {
    remember("language", values.language);
    remember("theme", values.theme);
    remember("colours", values.four ? "4" : "2");
    applyPreferences();
    if (values.language !== language) location.reload();
  });
}

export function trouble() {
  if (net.failure) return net.failure.message;
  if (net.welcome && !net.online) return t("Connection lost. Reconnecting; your moves are kept.");
  return net.available ? "" : t("Waiting for the server. The clock is stopped.");
}

/** @param {View} content */
export function frame(content) {
  const links = [
    ["/leaderboards", t("Leaderboards")],
    ["/history", t("History")],
    ["/rules", t("Rules")],
  ];
  const bar = h(
    "header",
    { class: "bar" },
    h("a", { class: "brand", href: "/" }, symbol("moon", "moon"), t("Crescent Race")),
    h(
      "nav",
      null,
      links.map(([href, label]) => h("a", { href, "aria-current": href === location.pathname && "page" }, label)),
    ),
    button(h("bdi", null, net.welcome?.player.name ?? t("Preferences")), openPreferences, {
      class: "who",
      title: t("Preferences"),
    }),
  );
  const notice = ui.noticeShown ? "" : trouble() || ui.notice;
  return [!ui.noticeShown && bar, content, h("p", { class: "toast", role: "status" }, notice), ui.dialog?.()];
}
