// The table of a practice: time counts up, and there are hints.

import { h } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { clock } from "../../basics/figures.js";
import { t } from "../../basics/language.js";
import { homeOf, scoreOf } from "../../game/rules.js";
import { MODES } from "../../generated/game.js";
import { missedWords } from "../../rooms/race_news.js";
import { preferredSettings, settingsFields, settingsFrom } from "../../rooms/settings.js";
import { headline, stageMarks } from "../../rooms/standing.js";
import { modeChoice, modeTitle } from "../../rooms/ways_to_play.js";
import { closeDialogs, openDialog } from "../../shell/dialogs.js";
import { announce } from "../../shell/notices.js";
import { modeCalled, usualMode } from "../../shell/preferences.js";
import { openPreferences } from "../../shell/preferences_dialog.js";
import { net } from "../../shell/state.js";
import { attempt } from "../../shell/tasks.js";
import { openHelp } from "../../study/how_to_play.js";
import { moveButtons, OwnTable, tableAdvice, useHandling, useStudy } from "../../table/own_table.js";
import { tableScreen } from "../../table/screen.js";
import { useTicking } from "../../ui/clock.js";
import { button, iconButton, mainButton } from "../../ui/controls.js";
import { icon, linkButton, quiet } from "../../ui/parts.js";
import {
  dealCustom,
  dealIn,
  finish,
  isWithoutServer,
  lostScore,
  replacePractice,
  restart,
  tryAgain,
} from "./actions.js";
import { hasHints, hintFor } from "./hints.js";
import { practice, practiceRoom } from "./session.js";

const modeOnTable = () =>
  modeCalled((practice.kept ?? practice.ended?.kept)?.played.mode ?? practiceRoom()?.mode ?? null);

function openNewPractice() {
  const isPlain = isWithoutServer();
  /** @type {Submit} */
  function submit(ask, values, form) {
    const [mode, settings] = [modeCalled(values.mode), isPlain ? undefined : settingsFrom(form)];
    /** @param {Ask} again */
    const deal = (again) =>
      mode && !settings?.seed ? dealIn(again, mode, settings) : dealCustom(again, mode, settings ?? {});
    return practice.game && practice.moveCount === 0 ? deal(ask) : replacePractice(ask, deal);
  }
  const content = [
    practice.game && h("p", null, t("It takes the place of the game that you have under way.")),
    isPlain ? modeChoice(modeOnTable() ?? usualMode()) : settingsFields(preferredSettings(modeOnTable()), "practice"),
  ];
  openDialog({ title: t("New game"), content, submit, confirm: t("Deal") });
}

/** Once a game is over. */
export const nextPractice = () => [
  mainButton(t("New game"), openNewPractice),
  button(t("Restart"), (ask) => (practice.ended ? restart(ask) : tryAgain(ask, {}))),
];

function askToRestart() {
  openDialog({
    title: t("Start this deal again?"),
    content: lostScore(),
    submit: restart,
    confirm: t("Restart"),
    confirmKey: "y",
  });
}

function askToFinish() {
  const title = practice.isHere ? t("Finish this game?") : t("Finish this game, and see its review?");
  openDialog({ title, submit: finish, confirm: t("Finish"), confirmKey: "y" });
}

/** @param {Game} game */
function openMenu(game) {
  const content = h(
    "div",
    { class: "stack" },
    button(practice.isHere ? t("Finish") : t("Finish and review"), askToFinish, { "data-offer": "stop" }),
    button(t("Restart"), askToRestart),
    button(t("New game"), openNewPractice),
    button(t("How to play Crescent"), () => openHelp(game)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
    quiet(t("This game waits for you, and its clock stands still while you are away.")),
  );
  openDialog({ title: t("Menu"), content });
}

/** @param {{home: number}} props */
function Stopwatch({ home }) {
  const seconds = useTicking(() => Math.floor(practice.elapsed / 1000));
  const mode = modeOnTable();
  const isTimeUp = mode !== undefined && seconds >= MODES[mode].settings.time_limit;
  const [wasTimeUp] = useState(isTimeUp);
  useEffect(() => {
    if (isTimeUp && !wasTimeUp)
      announce(t("In a race, time would now be up, with {count} cards home. You can play on.", { count: home }));
  }, [isTimeUp]);
  return h("strong", { class: "clock", role: "timer" }, clock(seconds * 1000));
}

/** @param {{game: Game}} props */
export function Practising({ game }) {
  const [latest, setHint] = useState(/** @type {import("./hints.js").Hint & {after: number} | null} */ (null));
  /** @param {Ask} ask */
  async function askForHint(ask) {
    handling.putDown();
    const after = practice.moveCount;
    setHint({ ...(await hintFor(ask, game)), after });
  }
  const handling = useHandling(practice, {
    w: () => attempt(askForHint),
    s: askToRestart,
    v: openNewPractice,
    x: askToFinish,
    "?": () => openHelp(game),
  });
  useLayoutEffect(() => closeDialogs, []); // they were about this game
  const [study, room] = [useStudy(game), practice.isHere ? null : practiceRoom()];
  const hint = latest?.after === practice.moveCount ? latest : null;
  const advice = tableAdvice(game, handling, study, t("Undo, or finish and see the review."));
  const isBusy = handling.hand.reshuffling || handling.seeking.typed !== null;
  const standing = room ? missedWords(room.race) : net.isAway && t("No connection. Play on: this game is kept.");
  return tableScreen({
    kind: "alone",
    marks: room ? stageMarks(room) : {},
    needsServer: !practice.isHere,
    title: t("Practice"),
    top: h(
      "div",
      { class: "figures-of-run" },
      h("a", { class: "button round", href: "/", "aria-label": t("First page") }, icon("left")),
      h(Stopwatch, { home: homeOf(game) }),
      h("strong", { class: "home" }, scoreOf(game)),
      h("span", null, [t("Practice"), modeTitle(modeOnTable() ?? null)].filter(Boolean).join(" · ")),
    ),
    under: room && headline(room, "p", { class: "unseen" }),
    table: h(OwnTable, { handling, isNew: practice.moveCount === 0, advised: hint?.move }),
    advice: (hint && !isBusy && hint.words) || advice || standing || "",
    buttons: [
      study.deadEnd
        ? [button(t("Finish"), askToFinish, { class: "main" }), moveButtons(game, handling, false)[1]]
        : moveButtons(game, handling, study.collects, hint?.move),
      hasHints() && button(t("Hint"), askForHint),
      iconButton("more", t("Menu"), () => openMenu(game)),
    ],
  });
}
