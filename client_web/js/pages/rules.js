// The rules.

import { h } from "preact";
import { framed } from "../components/frame.js";
import { howToPlay } from "../components/how_to_play.js";
import { linkButton, row } from "../components/parts.js";
import { t } from "../language.js";

export const RulesPage = () =>
  framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, t("How to play Crescent")),
      row(linkButton(t("Learn on a guided deal"), "/learn", "main")),
      howToPlay("panel"),
    ),
  );
