// The dialog of preferences, and of who the player is.

import { h } from "preact";
import { language, t } from "../basics/language.js";
import { recall, remember } from "../basics/storage.js";
import { identity } from "../players/identity.js";
import { setAside } from "../players/saved_players.js";
import { installButton } from "../pocket/installing.js";
import { button, checkbox, select } from "../ui/controls.js";
import { isolated, linkButton, quiet, row } from "../ui/parts.js";
import { openDialog } from "./dialogs.js";
import { applyPreferences, wantsSound, wantsVibration } from "./preferences.js";
import { go } from "./router.js";
import { net } from "./state.js";

/** @param {Ask} ask */
export async function showLinkCode(ask) {
  const { code } = await ask("link");
  openDialog({
    title: t("Use this identity elsewhere"),
    content: [
      h("p", { class: "link code" }, code.replace(/(....)(?=.)/g, "$1-")),
      quiet(
        t(
          "It works once, for ten minutes or until you get another. On the other device choose “I have a one-time code”, or give it to crescent link.",
        ),
      ),
    ],
  });
}

/** @param {import("../players/saved_players.js").Known} known */
function switchButton({ name, token }) {
  return button(t("Be {name} again", { name: isolated(name) }), async () => {
    await identity.signIn({ token });
    go("/");
  });
}

/** @type {Submit} */
function save(_ask, values) {
  remember("language", values.language);
  remember("theme", values.theme);
  remember("colours", values.four ? "4" : "2");
  remember("sound", values.sound ? "on" : "off");
  if ("vibrate" in navigator) remember("vibration", values.vibration ? "on" : "off");
  applyPreferences();
  if (values.language !== language) location.reload();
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
    h(
      "div",
      { class: "fields" },
      select(t("Language"), "language", languages, language),
      select(t("Theme"), "theme", themes, recall("theme")),
    ),
    checkbox(t("Four colours for the suits"), "four", recall("colours") === "4"),
    checkbox(t("Sounds"), "sound", wantsSound()),
    "vibrate" in navigator && checkbox(t("Vibration"), "vibration", wantsVibration()),
    row(
      net.welcome && button(t("Use this identity elsewhere"), showLinkCode),
      net.welcome && linkButton(t("Account"), "/account"),
      linkButton(t("I have a one-time code"), "/link"),
      setAside().map(switchButton),
      installButton(),
    ),
  ];
  openDialog({ title: t("Preferences"), content, submit: save });
}
