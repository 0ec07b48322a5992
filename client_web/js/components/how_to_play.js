// The rules.

import { h } from "../../vendor/preact.js";
import { t } from "../language.js";
import { grid } from "./parts.js";

export function howToPlay() {
  const moves = [
    [t("7♠ onto 6♠ or 8♠: same suit, one rank apart"), "a k"],
    [t("Send a card home: 2♥ onto A♥ going up, Q♥ onto K♥ going down"), t("a Space")],
    [t("Where it fits both foundations, choose up or down"), "a + / a -"],
    [t("Take a card back from a foundation onto a pile"), "3 k"],
    [t("Cross to the other foundation (with the transfer rule)"), "3 7"],
    [t("Reshuffle: each pile's bottom card goes to its top"), "r Enter"],
    [t("Auto-collect: finish, once every card can go straight home"), "z"],
    [t("Undo, where the rules allow it"), "u"],
    [t("End your run and keep the score"), "x y"],
  ];
  const paragraphs = [
    t("Bring all 96 cards home. Aces build up in suit, and kings build down."),
    t("Only top cards move, one at a time. An empty pile stays empty."),
    t("If nobody wins a race, whoever had most cards home comes first."),
    t(
      "Drag a card, or tap it and then its new place. A double tap sends it home. The tinted card of each pile comes up at the next reshuffle.",
    ),
  ];
  return [
    paragraphs.map((text) => h("p", null, text)),
    h(
      "div",
      { class: "keys" },
      grid(
        [t("What"), t("Keys")],
        moves.map(([what, keys]) => [what, h("kbd", null, keys)]),
      ),
    ),
  ];
}
