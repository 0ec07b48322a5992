// The race itself: the table, the rivals and the buttons.

import { useEffect, useLayoutEffect, useReducer, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { tell } from "../app/notices.js";
import { cue } from "../app/sounds.js";
import { net } from "../app/state.js";
import { collect, isDeadEnd } from "../game/collect.js";
import { Hand } from "../game/hand.js";
import { inOrder, placeWith } from "../game/places.js";
import { cardsAt, homeOf, isPile, label, targetsOf } from "../game/rules.js";
import { t } from "../language.js";
import { Chat, hasChat, isTyping } from "./chat.js";
import { Clock } from "./clock.js";
import { button, iconButton, mainButton } from "./controls.js";
import { Handling } from "./handling.js";
import { howToPlay } from "./how_to_play.js";
import { classes, icon, isolated, linkButton, quiet } from "./parts.js";
import { progressBars } from "./players.js";
import { openPreferences } from "./preferences.js";
import { firstWinner, missedWords, useRaceNews } from "./race_news.js";
import { rulesWords } from "./settings.js";
import { Table } from "./table.js";
import { tableScreen } from "./table_screen.js";

const LONG_PILE = 9;
const DEAL_MS = 1200;
const PAUSE_BEFORE_STUDY_MS = 700;
const BANNER_MS = 6000;
const RIVALS_SHOWN = 6;

function askToStop() {
  openDialog({
    title: t("Stop your run and keep the score?"),
    submit: (ask) => ask("stop"),
    confirm: t("Stop"),
    confirmKey: "y",
  });
}

/** @param {Wire.Room} room */
function help(room) {
  openDialog({
    title: t("How to play Crescent"),
    content: [quiet(t("Rules: {rules}", { rules: rulesWords(room.settings.rules) })), howToPlay()],
  });
}

/** @param {Wire.Room} room */
function menu(room) {
  const content = h(
    "div",
    { class: "stack" },
    button(t("How to play Crescent"), () => help(room)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
    quiet(t("Your seat is kept while you are away, and the clock runs on.")),
  );
  openDialog({ title: t("Menu"), content });
}

/** Once the player pauses, and with small budgets, so that the table never stutters. @param {Game} game */
function useStudy(game) {
  const [found, setFound] = useState({ game, collects: false, deadEnd: false });
  useEffect(() => {
    const timer = setTimeout(() => {
      const collects = Boolean(collect(game, 3000));
      setFound({ game, collects, deadEnd: !collects && isDeadEnd(game) });
    }, PAUSE_BEFORE_STUDY_MS);
    return () => clearTimeout(timer);
  }, [game]);
  return found.game === game ? found : { collects: false, deadEnd: false };
}

/** @param {Wire.Room} room @param {Game} game @param {Hand} hand @param {{collects: boolean, deadEnd: boolean}} study */
function advice(room, game, hand, study) {
  const pile = hand.picked && isPile(hand.picked) ? cardsAt(game, hand.picked) : [];
  if (hand.reshuffling) return t("Reshuffle? Press it again, or Enter.");
  if (pile.length > LONG_PILE) return pile.map(label).join(" ");
  if (study.collects) return t("Every card can go home.");
  if (study.deadEnd) return `${t("Only shifting cards back and forth is left.")} ${t("Stop to keep your score.")}`;
  return (room.tournament && net.tournament?.announcement) || warning(room);
}

/** @param {Wire.Room} room @param {Game} game */
function ownFigures(room, game) {
  const rivals = room.players.filter(({ id }) => id !== net.id);
  const place = placeWith(rivals, Math.max(net.me?.best ?? 0, homeOf(game)));
  // A large room lists only its leaders, so a place behind them is not known.
  const isKnown = place <= rivals.length || room.player_count === room.players.length;
  const words = isKnown
    ? t("Place {place} of {count}", { place, count: room.player_count })
    : t("Behind the first {count}", { count: rivals.length });
  return h(
    "div",
    { class: "figures-of-run" },
    h(Clock, { of: "room" }),
    h("strong", { class: "home" }, `${homeOf(game)}/96`),
    rivals.length > 0 && h("span", { class: "rank" }, words),
    net.me?.watched && h("span", { class: "watched", role: "status" }, icon("eye"), t("watched")),
  );
}

/** What bears on the rest of the race. @param {Wire.Room} room */
function warning(room) {
  const winner = firstWinner(room);
  return winner
    ? t("{name} has won, and the clock is shortened.", { name: isolated(winner.name) })
    : missedWords(room.race);
}

/** It lies over the rivals for a moment, so that it moves no card under a finger. @param {{text: string}} props */
function Banner({ text }) {
  const [isShown, setShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setShown(false), BANNER_MS);
    return () => clearTimeout(timer);
  }, []);
  return isShown && h("p", { class: "alert", role: "alert" }, text);
}

/** @param {{handling: Handling, dealing: boolean}} props */
function OwnTable({ handling, dealing }) {
  const [, draw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => {
    handling.onChange = () => draw(null);
  }, []);
  const [game, { picked }] = [net.run?.game, handling.hand];
  if (!game) return null;
  return h(Table, {
    game,
    dealing: dealing && !handling.lastMove,
    picked,
    targets: picked ? targetsOf(game, picked) : [],
    onTap: handling.tap,
    onLift: handling.lift,
    onDrop: handling.drop,
  });
}

/** @param {{room: Wire.Room, game: Game}} props */
export function Playing({ room, game }) {
  const [handling] = useState(() => new Handling());
  const [chatOpen, setChatOpen] = useState(isTyping);
  const [dealing, setDealing] = useState(net.run?.seq === 0 && !net.run.pending.length);
  const [{ hand }, study, { hasUnreadChat }] = [handling, useStudy(game), useRaceNews(room, chatOpen)];
  const toggleChat = () => hasChat(room) && setChatOpen((open) => !open);

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (event.key === "Escape" && /** @type {Element} */ (event.target).closest(".chat")) setChatOpen(false);
      else handling.onKey(event, { z: handling.autoCollect, x: askToStop, t: toggleChat, "?": () => help(room) });
    }
    /** @param {Wire.Message | null} message */
    function onMessage(message) {
      if (message?.type === "refused") tell(message.message);
      if (message?.type === "ack") handling.releaseHeld();
    }
    const dealt = setTimeout(() => setDealing(false), DEAL_MS);
    if (dealing) cue("start");
    document.addEventListener("keydown", onKey);
    net.listeners.add(onMessage);
    return () => {
      clearTimeout(dealt);
      document.removeEventListener("keydown", onKey);
      net.listeners.delete(onMessage);
    };
  }, []);

  const rivals = inOrder(room.players.filter(({ id }) => id !== net.id)).slice(0, RIVALS_SHOWN);
  return tableScreen({
    title: t("The race"),
    top: [ownFigures(room, game), progressBars(room, rivals)],
    under: [
      warning(room) && h(Banner, { key: warning(room), text: warning(room) }),
      h("p", { class: "unseen", "aria-live": "polite" }, handling.lastMove),
    ],
    table: h(OwnTable, { handling, dealing }),
    advice: advice(room, game, hand, study),
    buttons: [
      study.collects
        ? mainButton(t("Auto-collect"), handling.autoCollect)
        : button(t("Reshuffle ({count})", { count: game.reshuffles }), handling.reshuffle, {
            key: "reshuffle",
            disabled: !game.reshuffles,
            class: hand.reshuffling ? "main" : "",
          }),
      game.rules.undo && iconButton("undo", t("Undo"), handling.undo, { repeats: true, disabled: !game.previous }),
      button(t("Stop"), askToStop),
      hasChat(room) &&
        iconButton("chat", t("Chat"), toggleChat, {
          "aria-pressed": chatOpen,
          class: classes("round", hasUnreadChat && "unread"),
        }),
      iconButton("more", t("Menu"), () => menu(room)),
    ],
    aside: chatOpen && h(Chat, { room, takesFocus: true }),
  });
}
