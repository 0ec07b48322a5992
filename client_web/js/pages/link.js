// Becoming a player who already exists.

import { h } from "preact";
import { goBack } from "../app/router.js";
import { framed } from "../components/frame.js";
import { signInPanels } from "../components/sign_in.js";
import { t } from "../language.js";

/** A phone's keyboard would cover the other form. */
const HAS_KEYS = matchMedia("(hover: hover)").matches;

export const LinkPage = () =>
  framed(
    h(
      "main",
      { class: "narrow" },
      h("h1", null, t("Sign in")),
      signInPanels(() => goBack("/"), HAS_KEYS),
    ),
  );
