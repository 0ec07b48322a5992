// Words for everyone, as a player at the table gets them: in one line, where a press shows the rest.

import { h } from "preact";
import { t } from "../basics/language.js";
import { openDialog } from "../shell/dialogs.js";
import { button } from "./controls.js";

/** @param {string} title @param {string} text @param {() => void} dismiss */
export function tableBanner(title, text, dismiss) {
  const showWhole = () => openDialog({ title, content: h("p", null, h("bdi", null, text)) });
  return h(
    "div",
    { class: "banner call urgent", role: "status" },
    button(h("bdi", null, text), showWhole, { class: "plain", title }),
    button(t("OK"), dismiss, { class: "small" }),
  );
}
