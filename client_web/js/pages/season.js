// The lasting address of a season, by any of its editions.

import { h } from "preact";
import { cleanCode } from "../app/router.js";
import { net } from "../app/state.js";
import { useLoad } from "../app/tasks.js";
import { framed } from "../components/frame.js";
import { linkButton, pendingPage, row } from "../components/parts.js";
import { seasonPanel } from "../components/season.js";
import { t } from "../language.js";

/** @param {{id: string}} props */
export function SeasonPage({ id }) {
  const tournament = cleanCode(id);
  const { value, problem } = useLoad((ask) => ask("tournament_season", { tournament }), [tournament, net.id]);
  if (!value) return framed(pendingPage(problem));
  return framed(
    h(
      "main",
      { class: "reading" },
      h(
        "section",
        { class: "felt" },
        h("h1", null, h("bdi", null, value.names.at(-1) ?? t("Season"))),
        row(linkButton(t("To the latest edition"), `/t/${value.editions.at(-1) ?? tournament}`)),
      ),
      seasonPanel(tournament, value),
    ),
  );
}
