// The race itself: the table, the rivals and the buttons.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { withHome } from "../game/places.js";
import { homeOf, scoreOf } from "../game/rules.js";
import { openDialog } from "../shell/dialogs.js";
import { announce } from "../shell/notices.js";
import { openPreferences } from "../shell/preferences_dialog.js";
import { cue } from "../shell/sounds.js";
import { net, redraw } from "../shell/state.js";
import { openHelp } from "../study/how_to_play.js";
import { isFreshRun, moveButtons, OwnTable, tableAdvice, useHandling, useStudy } from "../table/own_table.js";
import { tableScreen } from "../table/screen.js";
import { openOrganiserTools, organises } from "../tournaments/organiser/panel.js";
import { Clock, useTicking } from "../ui/clock.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, icon, linkButton, quiet } from "../ui/parts.js";
import { Chat, hasChat, isTyping } from "./chat.js";
import { askToStop, offerControls } from "./offers.js";
import { placeWords } from "./players.js";
import { missedWords, useRaceNews } from "./race_news.js";
import { stageMarks } from "./standing.js";
import { track } from "./track.js";

const BANNER_MS = 6000;
const LAST_SECONDS = 10;

/** @param {Wire.Room} room */
const ownEvent = (room) => (net.tournament?.tournament === room.tournament ? net.tournament : null);

/** @param {Wire.Room} room */
function menu(room) {
  const content = h(
    "div",
    { class: "stack" },
    ownEvent(room)?.announcement && h("p", null, h("bdi", null, ownEvent(room)?.announcement)),
    ownEvent(room) && organises(net.tournament) && button(t("Organise"), openOrganiserTools, { class: "main" }),
    button(t("How to play Crescent"), () => openHelp(room.settings)),
    button(t("Preferences"), openPreferences),
    linkButton(t("First page"), "/"),
    quiet(t("Your seat is kept while you are away, and the clock runs on.")),
  );
  openDialog({ title: t("Menu"), content });
}

/** Its last seconds light the edge of the screen, where a player who looks only at the cards still sees them. */
function RaceClock() {
  const left = useTicking(() => Math.min(LAST_SECONDS + 1, Math.floor((net.remaining("room") ?? Infinity) / 1000)));
  const isEnding = left <= LAST_SECONDS;
  useEffect(redraw, [useTicking(() => net.remaining("room") === 0)]); // with no connection, nothing else says so
  useEffect(() => {
    if (isEnding) cue("hurry");
  }, [left]);
  useEffect(() => {
    if (isEnding) announce(t("The last seconds!"));
  }, [isEnding]);
  return h("span", { class: classes(isEnding && "last-seconds") }, h(Clock, null));
}

/** @param {Wire.Room} room @param {Wire.Player} me @param {Game} game */
function figures(room, me, game) {
  const place = placeWords(room, me);
  return h(
    "div",
    { class: "figures-of-run" },
    h(RaceClock, null),
    h("strong", { class: "home" }, scoreOf(game)),
    place && h("span", { class: "rank" }, place),
    me.watched && h("span", { class: "watched", role: "status" }, icon("eye"), t("watched")),
  );
}

/** It lies over the rivals for a moment, so that it moves no card under a finger.
 * @param {{text: string, marks?: Attributes}} props */
function Banner({ text, marks }) {
  const [stale, setStale] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setStale(text), BANNER_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return h("p", { class: text && text !== stale ? "alert" : "unseen", role: "alert", ...marks }, text);
}

/** @param {{room: Wire.Room, game: Game}} props */
export function Playing({ room, game }) {
  const [chatOpen, setChatOpen] = useState(isTyping);
  const toggleChat = () => hasChat(room) && setChatOpen((open) => !open);
  const handling = useHandling(net, { x: askToStop, t: toggleChat, "?": () => openHelp(room.settings) });
  const [study, { hasUnreadChat }] = [useStudy(game), useRaceNews(room, chatOpen)];
  const closeOnEscape = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && setChatOpen(false);

  const [{ you }, missed] = [room, missedWords(room.race)];
  // With the moves that the server has not answered yet.
  const me = net.me && withHome(net.me, homeOf(game));
  return tableScreen({
    kind: "racing",
    title: t("The race"),
    marks: stageMarks(room),
    top: me && [figures(room, me, game), track(room, me)],
    under: [h(Banner, { text: you.headline, marks: { "data-headline": "" } }), missed && h(Banner, { text: missed })],
    table: h(OwnTable, { handling, isNew: isFreshRun() }),
    advice:
      tableAdvice(game, handling, study, t("Stop to keep your score.")) ||
      [you.headline, ...you.notes, missed].join(" ").trim(),
    buttons: [
      moveButtons(game, handling, study.collects),
      offerControls(room),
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
