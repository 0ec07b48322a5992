// The race itself: the table, the rivals and the buttons.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { inOrder, placeWith } from "../game/places.js";
import { homeOf } from "../game/rules.js";
import { openDialog } from "../shell/dialogs.js";
import { openPreferences } from "../shell/preferences_dialog.js";
import { net } from "../shell/state.js";
import { openHelp } from "../study/how_to_play.js";
import { isFreshRun, moveButtons, OwnTable, tableAdvice, useHandling, useStudy } from "../table/own_table.js";
import { tableScreen } from "../table/screen.js";
import { openOrganiserTools, organises } from "../tournaments/organiser/panel.js";
import { Clock } from "../ui/clock.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, icon, isolated, linkButton, quiet } from "../ui/parts.js";
import { Chat, hasChat, isTyping } from "./chat.js";
import { progressBars } from "./players.js";
import { firstWinner, missedWords, owesFirstMove, useRaceNews } from "./race_news.js";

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
const ownEvent = (room) => (net.tournament?.tournament === room.tournament ? net.tournament : null);

/** @param {Wire.Room} room */
function menu(room) {
  const content = h(
    "div",
    { class: "stack" },
    ownEvent(room)?.announcement && h("p", null, h("bdi", null, ownEvent(room)?.announcement)),
    ownEvent(room) && organises(net.tournament) && button(t("Organise"), openOrganiserTools, { class: "main" }),
    button(t("How to play Crescent"), () => openHelp(room.settings.rules)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
    quiet(t("Your seat is kept while you are away, and the clock runs on.")),
  );
  openDialog({ title: t("Menu"), content });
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
  const won = winner && t("{name} has won, and the clock is shortened.", { name: isolated(winner.name) });
  return [missedWords(room.race), won].filter(Boolean).join(" ");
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

/** @param {{room: Wire.Room, game: Game}} props */
export function Playing({ room, game }) {
  const [chatOpen, setChatOpen] = useState(isTyping);
  const toggleChat = () => hasChat(room) && setChatOpen((open) => !open);
  const handling = useHandling(net, { x: askToStop, t: toggleChat, "?": () => openHelp(room.settings.rules) });
  const [study, { hasUnreadChat }] = [useStudy(game), useRaceNews(room, chatOpen)];
  const closeOnEscape = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && setChatOpen(false);

  const rivals = inOrder(room.players.filter(({ id }) => id !== net.id)).slice(0, RIVALS_SHOWN);
  return tableScreen({
    title: t("The race"),
    top: [ownFigures(room, game), progressBars(room, rivals)],
    under: [
      warning(room) && h(Banner, { key: warning(room), text: warning(room) }),
      h("p", { class: "unseen", "aria-live": "polite" }, handling.lastMove),
    ],
    table: h(OwnTable, { handling, isNew: isFreshRun() }),
    advice:
      tableAdvice(game, handling, study, t("Stop to keep your score.")) ||
      (owesFirstMove(room) && t("Make your first move within a minute, or you are stopped.")) ||
      warning(room),
    buttons: [
      moveButtons(game, handling, study.collects),
      button(t("Stop"), askToStop),
      hasChat(room) &&
        iconButton("chat", t("Chat"), toggleChat, {
          "aria-pressed": chatOpen,
          class: classes("round", hasUnreadChat && "unread"),
        }),
      iconButton("more", t("Menu"), () => menu(room)),
    ],
    aside: chatOpen && h(Chat, { room, takesFocus: true, onKeyDown: closeOnEscape }),
  });
}
