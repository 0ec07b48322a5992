// Who is muted in a club night's chat. Their lines are hidden, so this is the way back.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { openDialog } from "../../shell/dialogs.js";
import { tell } from "../../shell/notices.js";
import { button } from "../../ui/controls.js";
import { isolated, named, quiet } from "../../ui/parts.js";

/** @param {Ask} ask @param {string} tournament */
export async function showMuted(ask, tournament) {
  const { players } = await ask("tournament_muted", { tournament });
  /** @param {Ask} again @param {Wire.Person} person */
  async function unmute(again, { id: player, name }) {
    await again("tournament_mute", { tournament, player, muted: false });
    close();
    tell(t("{name} is no longer muted.", { name: isolated(name) }));
  }
  const lines = players.map((person) =>
    h(
      "li",
      null,
      named(person),
      button(t("Unmute"), (again) => unmute(again, person), { class: "small" }),
    ),
  );
  const content = lines.length ? h("ul", { class: "entries" }, lines) : quiet(t("Nobody is muted."));
  const close = openDialog({ title: t("Who is muted"), content });
}
