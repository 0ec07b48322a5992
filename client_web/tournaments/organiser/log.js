// What the organisers did, in sentences. An organiser undoes things from here.

import { h } from "preact";
import { when } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { askFirst } from "../../shell/confirmation.js";
import { openDialog } from "../../shell/dialogs.js";
import { button } from "../../ui/controls.js";
import { classes, linkButton, quiet } from "../../ui/parts.js";

/** @param {Ask} ask @param {string} tournament @param {boolean} toUndo only what can be undone */
export async function showLog(ask, tournament, toUndo = false) {
  const { log } = await ask("tournament_report", { tournament });
  const undo = (/** @type {number} */ line) =>
    button(t("Undo"), (again) => askFirst(again, "tournament_undo", { tournament, line }, t("Undo"), () => close()), {
      class: "small",
    });
  const lines = log
    .filter((line) => !toUndo || line.may_undo)
    .reverse()
    .map((line) =>
      h(
        "li",
        { class: classes(line.undone && "undone") },
        h(
          "span",
          null,
          h("bdi", null, line.text),
          h("small", { class: "quiet" }, when(line.when), line.reason && [" · ", h("bdi", null, line.reason)]),
        ),
        line.may_undo && undo(line.number),
        line.race && linkButton(t("Replay"), `/v/${line.race}?player=${line.racer}`, "small"),
      ),
    );
  const nothing = quiet(toUndo ? t("There is nothing to undo.") : t("Nothing has happened yet."));
  const content = lines.length ? h("ul", { class: "entries", tabindex: 0 }, lines) : nothing;
  const close = openDialog({ title: toUndo ? t("Undo an act") : t("Log"), content });
}
