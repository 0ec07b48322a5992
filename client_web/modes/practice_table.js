// The table of a practice: time counts up, and there are hints.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { homeOf, scoreOf } from "../game/rules.js";
import { MODES } from "../generated/game.js";
import { missedWords } from "../rooms/race_news.js";
import { preferredSettings, settingsFields, settingsFrom } from "../rooms/settings.js";
import { headline, stageMarks } from "../rooms/standing.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { openDialog } from "../shell/dialogs.js";
import { announce } from "../shell/notices.js";
import { modeCalled } from "../shell/preferences.js";
import { openPreferences } from "../shell/preferences_dialog.js";
import { net } from "../shell/state.js";
import { attempt } from "../shell/tasks.js";
import { openHelp } from "../study/how_to_play.js";
import { moveWords } from "../table/cards.js";
import { isFreshRun, moveButtons, OwnTable, tableAdvice, useHandling, useStudy } from "../table/own_table.js";
import { tableScreen } from "../table/screen.js";
import { useTicking } from "../ui/clock.js";
import { button, iconButton, mainButton } from "../ui/controls.js";
import { icon, linkButton, quiet } from "../ui/parts.js";
import { finishAndReview, replacePractice, tryAgain } from "./practice.js";

function openNewPractice() {
  /** @type {Submit} */
  function submit(ask, { mode }, form) {
    const wanted = { anew: true, mode: modeCalled(mode), settings: settingsFrom(form) };
    const deal = (/** @type {Ask} */ again) => again("practice", wanted);
    const isUntouched = net.game && net.run?.seq === 0 && !net.run.pending.length;
    return isUntouched ? deal(ask) : replacePractice(ask, deal);
  }
  const content = [
    net.game && h("p", null, t("It takes the place of the game that you have under way.")),
    settingsFields(preferredSettings(modeCalled(net.room?.mode ?? null)), "practice"),
  ];
  openDialog({ title: t("New game"), content, submit, confirm: t("Deal") });
}

/** Once a game is over. */
export const nextPractice = () => [
  mainButton(t("New game"), openNewPractice),
  button(t("Restart"), (ask) => tryAgain(ask, {})),
];

function askToRestart() {
  const submit = (/** @type {Ask} */ ask) => ask("practice_again");
  openDialog({ title: t("Start this deal again?"), submit, confirm: t("Restart"), confirmKey: "y" });
}

function askToFinish() {
  const title = t("Finish this game, and see its review?");
  openDialog({ title, submit: finishAndReview, confirm: t("Finish"), confirmKey: "y" });
}

/** @param {Wire.Room} room */
function openMenu(room) {
  const content = h(
    "div",
    { class: "stack" },
    button(t("Finish and review"), askToFinish, { "data-offer": "stop" }),
    button(t("Restart"), askToRestart),
    button(t("New game"), openNewPractice),
    button(t("How to play Crescent"), () => openHelp(room.settings)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
    quiet(t("This game waits for you, and its clock stands still while you are away.")),
  );
  openDialog({ title: t("Menu"), content });
}

/** @param {{room: Wire.Room, home: number}} props */
function Stopwatch({ room, home }) {
  const seconds = useTicking(() => Math.floor(room.settings.time_limit - (net.remaining("room") ?? 0) / 1000));
  const mode = modeCalled(room.mode);
  const isTimeUp = mode !== undefined && seconds >= MODES[mode].settings.time_limit;
  const [wasTimeUp] = useState(isTimeUp);
  useEffect(() => {
    if (isTimeUp && !wasTimeUp)
      announce(t("In a race, time would now be up, with {count} cards home. You can play on.", { count: home }));
  }, [isTimeUp]);
  return h("strong", { class: "clock", role: "timer" }, clock(seconds * 1000));
}

/** @param {Game} game @param {Wire.Hint} hint */
function hintWords(game, { move, home }) {
  if (!move) return t("The solver found no way to get more cards home. A win may still exist.");
  const words = { move: moveWords(game, move) };
  return home === game.target
    ? t("Hint: {move}. It leads to a win.", words)
    : t("Best try: {move}. The solver found no win, but one may still exist.", words);
}

/** @param {{room: Wire.Room, game: Game}} props */
export function Practising({ room, game }) {
  const [latest, setHint] = useState(/** @type {Wire.Hint | null} */ (null));
  /** @param {Ask} ask */
  async function askForHint(ask) {
    handling.putDown();
    setHint(await ask("hint"));
  }
  const handling = useHandling(net, {
    w: () => attempt(askForHint),
    s: askToRestart,
    v: openNewPractice,
    x: askToFinish,
    "?": () => openHelp(room.settings),
  });
  const study = useStudy(game);
  const hint = net.run && latest?.seq === net.run.seq + net.run.pending.length ? latest : null;
  const advice = tableAdvice(game, handling, study, t("Undo, or finish and see the review."));
  const isBusy = handling.hand.reshuffling || handling.seeking.typed !== null;
  return tableScreen({
    kind: "alone",
    marks: stageMarks(room),
    title: t("Practice"),
    top: h(
      "div",
      { class: "figures-of-run" },
      h("a", { class: "button round", href: "/", "aria-label": t("First page") }, icon("left")),
      h(Stopwatch, { room, home: homeOf(game) }),
      h("strong", { class: "home" }, scoreOf(game)),
      h("span", null, [t("Practice"), modeTitle(room.mode)].filter(Boolean).join(" · ")),
    ),
    under: [
      headline(room, "p", { class: "unseen" }),
      h("p", { class: "unseen", "aria-live": "polite" }, handling.lastMove),
    ],
    table: h(OwnTable, { handling, isNew: isFreshRun(), advised: hint?.move }),
    advice: (hint && !isBusy && hintWords(game, hint)) || advice || missedWords(room.race),
    buttons: [
      study.deadEnd
        ? [button(t("Finish"), askToFinish, { class: "main" }), moveButtons(game, handling, false)[1]]
        : moveButtons(game, handling, study.collects, hint?.move),
      net.server?.solver && button(t("Hint"), askForHint),
      iconButton("more", t("Menu"), () => openMenu(room)),
    ],
  });
}
