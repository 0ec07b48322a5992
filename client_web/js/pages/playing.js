// The race itself: the table, the rivals, and every way of making a move.

import { clock } from "../figures.js";
import { collect, isDeadEnd } from "../game/collect.js";
import { Hand, keyOf, PLACE_KEYS } from "../game/hand.js";
import { cardsAt, HIDDEN, homeOf, isPile, label, PLACES, targetsOf, topOf } from "../game/rules.js";
import { t } from "../language.js";
import { Refusal } from "../refusal.js";
import { attempt, draw, h, net, tell, ui } from "../ui/app.js";
import { openPreferences, trouble } from "../ui/frame.js";
import { button, closeDialog, openDialog, quiet } from "../ui/parts.js";
import { rulesWords } from "../ui/settings.js";
import { spoken, Table } from "../ui/table.js";
import { chatBox } from "./chat.js";
import { howToPlay } from "./how_to_play.js";
import { progressBars } from "./players.js";

const DOUBLE_TAP_MS = 400;
const LONG_PILE = 9;
const hand = new Hand();
/** Keys that wait for a face-down card to be shown. @type {string[]} */
const held = [];
let [pickedAt, lastMove, chatOpen, askingToStop] = [0, "", false, false];
/** @type {{game: Game | null, collects: boolean, deadEnd: boolean}} */
let studied = { game: null, collects: false, deadEnd: false };
let studyTimer = 0;

/** @param {(game: Game) => string | null} choose */
function act(choose) {
  attempt(() => {
    const game = net.game;
    tell("");
    const move = game && choose(game);
    if (!game || !move) return;
    net.play(move);
    const [source, target] = move.split(">");
    lastMove = target
      ? `${spoken(topOf(game, source) ?? HIDDEN)}: ${PLACE_KEYS[PLACES.indexOf(target)]}`
      : move === "*"
        ? t("reshuffle")
        : t("undo");
  });
}

/** @param {string} place */
function tap(place) {
  const twice = hand.picked === place && performance.now() - pickedAt < DOUBLE_TAP_MS;
  pickedAt = performance.now();
  act((game) => (twice ? hand.sendHome(place, game) : hand.touch(place, game)));
}

/** @param {string} place */
function lift(place) {
  hand.reset();
  act((game) => hand.touch(place, game));
}

/** A card put back where it was stays picked, as after a tap. @param {string} source @param {string | null} target */
function drop(source, target) {
  if (target && target !== source && hand.picked === source) act((game) => hand.touch(target, game));
  else if (!target) hand.reset();
  draw();
}

function autoCollect() {
  const moves = net.game && collect(net.game);
  if (!moves) throw new Refusal("no_collect", "Auto-collect is not possible yet.");
  hand.reset();
  for (const move of moves) net.play(move);
}

function askToStop() {
  askingToStop = true;
  openDialog(t("Stop your run and keep the score?"), null, () => net.request("stop"), t("Stop"));
}

function help() {
  openDialog(t("How to play Crescent"), [
    net.room && quiet(t("Rules: {rules}", { rules: rulesWords(net.room.settings.rules) })),
    howToPlay(),
  ]);
}

function toggleChat() {
  chatOpen = !chatOpen;
  setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(".chat input"))?.focus());
}

function releaseHeld() {
  while (held.length && net.game) {
    const place = PLACES[PLACE_KEYS.indexOf(held[0])];
    if (place && topOf(net.game, place) === HIDDEN) return;
    const [key] = held.splice(0, 1);
    act((game) => hand.feed(key, game));
  }
  held.length = 0;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [key, target] = [keyOf(event), /** @type {HTMLElement} */ (event.target)];
  askingToStop &&= Boolean(ui.dialog);
  if (!net.game || event.ctrlKey || event.metaKey || event.altKey) return;
  if (askingToStop && key === "y") {
    closeDialog();
    attempt(() => net.request("stop"));
  } else if (target.matches(".chat input") && key === "escape") {
    attempt(toggleChat);
  } else if (!ui.dialog && !target.matches("input, select, textarea")) {
    const command = { z: autoCollect, x: askToStop, t: toggleChat, "?": help }[key];
    // Enter on a place that has the focus puts the card there.
    const forFocus = key === "enter" && target.matches("[data-place]") && !hand.reshuffling;
    const forHand = !forFocus && (hand.wants(key) || (held.length > 0 && key.length === 1));
    if (command || forHand || (event.repeat && (key === "enter" || key === " "))) event.preventDefault();
    if (event.repeat) return;
    if (command) attempt(command);
    else if (forHand) held.push(key);
    releaseHeld();
  }
}

export function listenForMoves() {
  document.addEventListener("keydown", onKey);
  net.listeners.add((frame) => {
    if (frame?.type === "refused") tell(frame.message);
    if (frame?.type === "chat" && net.game && !chatOpen) tell(`${frame.player.name}: ${frame.text}`);
    if (frame?.type === "ack") releaseHeld();
    if (frame?.type === "board" && frame.seq === 0) closeDialog();
    if (!net.game) hand.reset();
  });
}

/** After the move has been drawn, and with small budgets, so that the table never stutters. @param {Game} game */
function study(game) {
  if (studied.game === game) return;
  studied = { game, collects: false, deadEnd: false };
  clearTimeout(studyTimer);
  studyTimer = setTimeout(() => {
    const collects = Boolean(collect(game, 3000));
    studied = { game, collects, deadEnd: !collects && isDeadEnd(game) };
    draw();
  }, 200);
}

/** @param {Game} game */
function advice(game) {
  const pile = hand.picked && isPile(hand.picked) ? cardsAt(game, hand.picked) : [];
  if (hand.reshuffling) return t("Reshuffle? Press it again, or Enter.");
  if (pile.length > LONG_PILE) return pile.map(label).join(" ");
  if (studied.collects) return t("Every card can go home.");
  return studied.deadEnd
    ? `${t("Only shifting cards back and forth is left.")} ${t("Stop to keep your score.")}`
    : (net.tournament?.announcement ?? "");
}

/** @param {Wire.Room} room @param {Game} game */
export function playing(room, game) {
  ui.noticeShown = true;
  study(game);
  const reshuffle = () => act((now) => hand.feed(hand.reshuffling ? "enter" : "r", now));
  const notice = trouble() || ui.notice;
  return h(
    "main",
    { class: "playing" },
    h(
      "header",
      null,
      h("strong", { class: "clock", role: "timer" }, clock(net.remaining("room"))),
      h("strong", { class: "home" }, `${homeOf(game)}/96`),
      progressBars(room, (row) => row.id !== net.id, 4),
    ),
    h(Table, {
      game,
      picked: hand.picked,
      targets: hand.picked ? targetsOf(game, hand.picked) : [],
      onTap: tap,
      onLift: lift,
      onDrop: drop,
    }),
    h("p", { class: `notice${notice ? " urgent" : ""}`, role: "status" }, notice || advice(game)),
    h("p", { class: "unseen", "aria-live": "polite" }, lastMove),
    h(
      "footer",
      null,
      studied.collects
        ? button(t("Auto-collect"), autoCollect, { class: "main" })
        : button(t("Reshuffle ({count})", { count: game.reshuffles }), reshuffle, {
            disabled: !game.reshuffles,
            class: hand.reshuffling ? "main" : "",
          }),
      game.rules.undo &&
        button("↶", () => act((now) => hand.feed("u", now)), { disabled: !game.previous, "aria-label": t("Undo") }),
      button(t("Stop"), askToStop),
      button(t("Chat"), toggleChat, { "aria-pressed": chatOpen }),
      button("?", help, { "aria-label": t("How to play Crescent") }),
      button("⚙", openPreferences, { "aria-label": t("Preferences") }),
    ),
    chatOpen && h("aside", { class: "panel" }, chatBox(room)),
  );
}
