// The rules, with pictures; the words that they use; some strategy; and the keys.

import { h } from "preact";
import { t } from "../basics/language.js";
import { ALL_HOME, label } from "../game/rules.js";
import { MODES } from "../generated/game.js";
import { rulesWords, winnableWords } from "../rooms/settings.js";
import { modeLine } from "../rooms/ways_to_play.js";
import { openDialog } from "../shell/dialogs.js";
import { framed } from "../shell/frame.js";
import { cardClass, face } from "../table/cards.js";
import { grid, linkButton, quiet, row } from "../ui/parts.js";

/** Cards, with signs between them. Those joined by `/` lie in a pile, bottom card first. @param {string} scene */
function picture(scene) {
  /** @param {string[]} cards */
  const pile = (cards) =>
    h(
      "span",
      { class: "pictured", style: { "--cards": cards.length } },
      cards.map((card, depth) => {
        const kind = `${cardClass(card)} ${depth < cards.length - 1 ? "buried" : "top"} ${cards.length > 1 && card === "2D" ? "next" : ""}`;
        return h("span", { class: kind, style: { "--depth": depth } }, face(card));
      }),
    );
  const parts = scene.split(" ").map((part) => (part.length > 1 ? pile(part.split("/")) : h("span", null, part)));
  return h("div", { class: "picture", role: "img", "aria-label": scene.replace(/\w\w/g, label) }, parts);
}

function moves() {
  const rules = [
    ["AH → 2H → 3H", t("Four foundations begin with an ace, and build up in suit to the king.")],
    ["KH → QH → JH", t("The other four begin with a king, and build down to the ace.")],
    ["6S ← 7S → 8S", t("A top card may move onto a neighbour on another pile. An empty pile stays empty.")],
    ["KC ⇄ AC", t("On the piles, king and ace are neighbours too.")],
    ["6D ← 7D → 8D", t("Now and then a card fits both foundations of its suit. You choose.")],
    ["5C → 6C", t("You may take a card back from a foundation, onto a neighbour.")],
    ["2D/9S/JH → 9S/JH/2D", t("A reshuffle brings each pile's bottom card, the tinted one, to its top.")],
  ];
  return h(
    "ul",
    { class: "pictured-rules" },
    rules.map(([scene, text]) => h("li", null, picture(scene), h("p", null, text))),
  );
}

/** @param {string[]} texts */
const paragraphs = (...texts) => texts.map((text) => h("p", null, text));

function words() {
  const meanings = [
    [t("Foundation"), t("One of the eight places where cards are built in order.")],
    [t("Home"), t("On a foundation. Your score is the most cards that you have had home.")],
    [t("Pile"), t("One of the sixteen stacks in the arc. Its top card is the one that you see whole.")],
    [t("Neighbour"), t("A card of the same suit, one rank higher or lower.")],
    [t("Auto-collect"), t("One press that finishes the game, once every card can go straight home.")],
    [t("Winnable"), winnableWords()],
    [t("Seed"), t("The name of a deal. The same seed always gives the same cards.")],
  ];
  return h(
    "dl",
    { class: "words" },
    meanings.map(([word, meaning]) => [h("dt", null, word), h("dd", null, meaning)]),
  );
}

const strategy = () =>
  paragraphs(
    t(
      "Reshuffle last. Before you do, shift cards to reach everything that can go home, and look at what would come up.",
    ),
    t("Find the card that a foundation needs, and count what lies on it. Dig for the nearer copy."),
    t("Keep your piles alive. An empty pile is one place fewer to put a card."),
    t("Neighbours that lie in order can be moved again, one by one. Such runs cost nothing to build."),
    t("In a Sprint there is no time to dig deep. Take the easy cards and reshuffle."),
  );

function keys() {
  const rows = [
    [t("Move from pile a to pile k"), "a k"],
    [t("Send a card home"), t("a Space")],
    [t("Where it fits both foundations, choose up or down"), "a + / a -"],
    [t("Take a card back from a foundation onto a pile"), "3 k"],
    [t("Cross to the other foundation (with the transfer rule)"), "3 7"],
    [t("Find both copies of a card, and their neighbours"), "/ 7 h"],
    [t("See the tops that a reshuffle would bring"), "r"],
    [t("Reshuffle"), "r r / r Enter"],
    [t("Auto-collect"), "z"],
    [t("Undo: in practice, or where the rules allow it"), "u"],
    [t("In practice: a hint, restart, a new game"), "w / s / v"],
    [t("End your run and keep the score"), "x y"],
    [t("Chat"), "t"],
  ];
  return grid(
    [t("What"), t("Keys")],
    rows.map(([what, typed]) => [what, h("kbd", null, typed)]),
  );
}

/** @param {string} kind of each section */
function howToPlay(kind, target = ALL_HOME) {
  /** @param {string} title @param {...View} content */
  const section = (title, ...content) => h("section", { class: kind }, h("h2", null, title), content);
  return [
    section(
      t("The game"),
      paragraphs(
        target < ALL_HOME
          ? t("Bring {count} cards home from the sixteen piles. Only top cards move.", { count: target })
          : t("Bring all 96 cards home from the sixteen piles. Only top cards move."),
      ),
      moves(),
    ),
    section(
      t("At the table"),
      paragraphs(
        t("Drag a card, or tap it and then its new place. A double tap sends it home."),
        t("A green dot marks each card that can go home now, and each foundation shows the rank that it needs."),
        t("Point at a card, or hold a finger on it, to find both its copies and their neighbours."),
        t("The first press of Reshuffle only shows what it would bring up."),
      ),
    ),
    section(
      t("Ways to play"),
      Object.keys(MODES).map(modeLine),
      paragraphs(
        t("If nobody wins a race, whoever had most cards home comes first."),
        t("Of two who are level, the one who got there first is ahead."),
      ),
    ),
    section(
      t("Rating"),
      paragraphs(
        t(
          "It begins at 1000, and moves only in ranked races: among people, on a fresh deal. It is a cautious estimate, so at first it rises with experience alone.",
        ),
        t("A race in which no card comes home moves no rating, and first place never lowers it."),
        t(
          "Among newcomers, the winner gains 138 points in a race of two, 51 among 32, and 13 among 500. The last loses 73, 156 and 77.",
        ),
      ),
    ),
    section(t("Strategy"), strategy()),
    section(t("Words"), words()),
    h("section", { class: `${kind} keys` }, h("h2", null, t("Keys")), keys()),
  ];
}

/** @param {Pick<Game, "rules" | "target">} terms of the game in hand */
export function openHelp({ rules, target }) {
  const content = [quiet(t("Rules: {rules}", { rules: rulesWords(rules) })), howToPlay("stack", target)];
  openDialog({ title: t("How to play Crescent"), content });
}

/** It leads to a file, so the router must not hear of the click. */
function creditsLink() {
  const onClick = (/** @type {Event} */ event) => event.stopPropagation();
  return h(
    "a",
    { href: "/credits.txt", target: "_blank", onClick },
    "Adrian Kennard (CC0) · Onest (OFL) · Preact (MIT)",
  );
}

export const RulesPage = () =>
  framed(
    h(
      "main",
      { class: "reading" },
      h("h1", null, t("How to play Crescent")),
      row(linkButton(t("Learn on a guided deal"), "/learn", "main")),
      howToPlay("panel"),
      h("p", { class: "small-print" }, creditsLink()),
    ),
  );
