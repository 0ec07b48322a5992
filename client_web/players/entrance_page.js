// The ways in: becoming a player who already exists, and entering a private server.

import { h } from "preact";
import { t } from "../basics/language.js";
import { framed } from "../shell/frame.js";
import { goBack, replace } from "../shell/router.js";
import { net } from "../shell/state.js";
import { apology, isolated, panel, quiet, symbol } from "../ui/parts.js";
import { nameForm } from "./name_form.js";
import { operatorContact, signInPanels } from "./sign_in.js";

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

/** @param {string} title @param {string} text */
const greeting = (title, text) =>
  h("section", { class: "felt" }, symbol("moon", "moon"), h("h1", null, title), h("p", null, text));

/** In place of any page, whose address stays, so that signing in leads there. */
export const EntrancePage = () =>
  framed(
    h(
      "main",
      { class: "reading" },
      greeting(t("This server is private"), t("Sign in, or use an invitation, and this page opens.")),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          null,
          panel(t("I have an invitation"), nameForm(t("Continue"), { offersSignIn: false }), quiet(operatorContact())),
        ),
        h(
          "div",
          null,
          signInPanels(() => {}),
        ),
      ),
    ),
  );

export function InvitePage() {
  if (net.welcome) {
    const name = isolated(net.welcome.player.name);
    return framed(apology(t("You are signed in as {name}, and need no invitation.", { name })));
  }
  return framed(
    h(
      "main",
      { class: "narrow" },
      greeting(t("You are invited to Crescent Race"), t("One deal. Everyone plays it. Most cards home wins.")),
      panel(null, nameForm(t("Continue"), { onNamed: () => replace("/") })),
    ),
  );
}
