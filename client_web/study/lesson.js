// The guided deal, on the real table. It needs neither a name nor the server.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { remember } from "../basics/storage.js";
import { PLACE_KEYS } from "../game/hand.js";
import { Lesson } from "../game/lesson.js";
import { PLACES } from "../game/rules.js";
import { LESSON } from "../generated/game.js";
import { practise } from "../modes/practice.js";
import { Celebration } from "../rooms/after_run.js";
import { framed } from "../shell/frame.js";
import { isNewcomer } from "../shell/preferences.js";
import { goBack } from "../shell/router.js";
import { redraw } from "../shell/state.js";
import { moveButtons, OwnTable, tableAdvice, useHandling } from "../table/own_table.js";
import { tableScreen } from "../table/screen.js";
import { button, iconButton, mainButton } from "../ui/controls.js";
import { linkButton, row } from "../ui/parts.js";

const HAS_KEYS = matchMedia("(hover: hover)");

function noteLearned() {
  remember("learned", "yes");
  redraw();
}

/** For a first-time player. @param {string} path where the lesson is */
export const lessonOffer = (path) =>
  isNewcomer() &&
  h(
    "section",
    { class: "panel offer" },
    h("p", null, h("b", null, t("New to Crescent?")), " ", t("A guided deal teaches it in two minutes.")),
    row(linkButton(t("Learn to play"), path, "main"), button(t("I know the game"), noteLearned)),
  );

/** @param {string} move */
function howWords(move) {
  if (move === "collect") return HAS_KEYS.matches ? t("Press Auto-collect, or z.") : t("Press Auto-collect.");
  if (move === "*") return HAS_KEYS.matches ? t("Press Reshuffle, or r.") : t("Press Reshuffle.");
  const keys = move.split(">").map((place) => PLACE_KEYS[PLACES.indexOf(place)]);
  return HAS_KEYS.matches
    ? t("Drag the card, or click it and then its place. Or type {keys}.", { keys: keys.join(" ") })
    : t("Drag the card, or tap it and then its place.");
}

/** @param {{onward: View}} props */
function Learned({ onward }) {
  useEffect(noteLearned, []);
  const tip = HAS_KEYS.matches
    ? t("In a game, point at any card to find its twin and its neighbours.")
    : t("In a game, hold a finger on any card to find its twin and its neighbours.");
  return framed(
    h(
      "main",
      null,
      h(Celebration, { race: "lesson" }),
      h(
        "section",
        { class: "felt verdict" },
        h("h1", null, t("You won")),
        h("p", null, t("A whole game has 96 cards to bring home. Easy is the way to start.")),
        h("p", null, tip),
        row(onward),
      ),
    ),
  );
}

/** @param {{onClose: () => void, onward: View}} props */
export function Learning({ onClose, onward }) {
  const [lesson] = useState(() => new Lesson());
  const handling = useHandling(lesson, {});
  if (lesson.isOver) return h(Learned, { onward });
  const { game, step, done } = lesson;
  return tableScreen({
    kind: "alone lesson",
    title: t("Learn to play"),
    top: [
      iconButton("left", t("Close"), onClose),
      h("p", { role: "status" }, h("b", { class: "home" }, `${done + 1}/${LESSON.steps.length} `), t(step.text)),
    ],
    table: h(OwnTable, { handling, isNew: true, advised: step.move }),
    advice: tableAdvice(game, handling, { collects: false, deadEnd: false }, "") || howWords(step.move),
    buttons: moveButtons(game, handling, step.move === "collect", step.move),
  });
}

export const LearnPage = () =>
  h(Learning, {
    onClose: () => goBack("/"),
    onward: [mainButton(t("Play a game"), practise), linkButton(t("Rules and strategy"), "/rules")],
  });
