// A room before its race: a table with seats.

import { h } from "preact";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { forget } from "../basics/storage.js";
import { SUITS } from "../game/rules.js";
import { BeforeChallenge } from "../modes/challenge.js";
import { BeforeDaily } from "../modes/daily.js";
import { personButton } from "../players/person.js";
import { openDialog } from "../shell/dialogs.js";
import { replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { lessonOffer } from "../study/lesson.js";
import { beforeAttempt } from "../tournaments/league.js";
import { button, checkbox, mainButton } from "../ui/controls.js";
import { classes, icon, kindOf, linkButton, panel, quiet, row, tag } from "../ui/parts.js";
import { viewPath } from "./after_run.js";
import { openBots } from "./bots.js";
import { chatPanel, hasChat } from "./chat.js";
import { invitation } from "./invitation.js";
import { notesOn } from "./players.js";
import { missedWords } from "./race_news.js";
import { settingsFields, settingsFrom, settingsWords } from "./settings.js";

/** @param {Ask} ask */
async function start(ask) {
  try {
    await ask("start");
  } catch (error) {
    if (!refusedWith(error, "not_ready")) throw error;
    const content = h("p", null, error.message);
    openDialog({
      title: t("Start without them?"),
      content,
      submit: (again) => again("start", { force: true }),
      confirm: t("Start"),
    });
  }
}

/** @param {Ask} ask */
export async function leave(ask) {
  if (net.seated) await ask("leave");
  forget("lingering");
  replace("/"); // or Back would take the seat again
  scrollTo(0, 0);
}

/** A seed that somebody else chose is hidden, so its empty field must not clear it. @param {Wire.Room} room */
function openSettings(room) {
  const hasHiddenSeed = room.seeded && room.settings.seed === null;
  /** @type {Submit} */
  function submit(ask, values, form) {
    const settings = settingsFrom(form);
    if (values.keep_seed && !settings.seed) delete settings.seed;
    return ask("configure", { settings });
  }
  const content = [
    settingsFields(room.settings, "room"),
    hasHiddenSeed && checkbox(t("Keep the seed that an earlier host chose"), "keep_seed", true),
  ];
  openDialog({ title: t("Settings"), content, submit });
}

/** Each player keeps one suit. @param {Wire.Person} person */
export function avatar({ id, name }) {
  const suit = SUITS[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % SUITS.length];
  return h("div", { class: `card avatar suit-${suit}`, "aria-hidden": "true" }, [...name][0]?.toUpperCase());
}

/** @param {Wire.Room} room @param {Wire.Player} player */
function seat(room, player) {
  const [isHost, isOwn] = [player.id === room.host, player.id === net.id];
  const state = player.ready ? tag(t("ready"), "won") : tag(t("not ready"));
  return h(
    "li",
    { key: player.id, class: classes("seat", isOwn && "own") },
    avatar(player),
    h("bdi", null, player.name),
    h(
      "span",
      { class: "tags" },
      isHost ? tag(t("host"), "host") : state,
      tag(kindOf(player)),
      notesOn(room, player),
      tag(player.score > 0 && t("{count} wins", { count: player.score })),
    ),
    personButton(player, room),
  );
}

/** @param {Wire.Room} room */
function freeSeats(room) {
  if (room.kind !== "casual" || room.player_count >= room.settings.max_players || !net.seated) return null;
  /** @param {string} text @param {Action} action */
  const free = (text, action) =>
    h("li", { class: "seat free" }, button([h("span", { class: "avatar" }, icon("plus")), text], action));
  return [
    free(t("Invite a friend"), () =>
      openDialog({ title: t("Invite friends"), content: invitation(`/r/${room.room}`, `/w/${room.room}`) }),
    ),
    room.host === net.id && net.server?.solver && free(t("Add a bot"), openBots),
  ];
}

/** @param {Wire.Room} room */
function mainAction(room) {
  const { me } = net;
  if (!me || !net.seated) {
    if (room.kind !== "casual") return null;
    if (route().page === "r") return mainButton(t("Join"), (ask) => ask("join", { room: room.room }));
    return linkButton(t("Join"), `/r/${room.room}`, "main");
  }
  if (room.kind === "tournament" && room.deadline) return beforeAttempt(room);
  if (room.kind === "tournament") return h("p", null, t("The round starts once everyone has checked in."));
  if (room.host === me.id) return mainButton(t("Start"), start);
  if (!me.ready) return mainButton(t("I am ready"), (ask) => ask("ready", { ready: true }));
  return [
    h("p", null, t("Waiting for the host to start.")),
    button(t("I am not ready"), (ask) => ask("ready", { ready: false })),
  ];
}

/** @param {Wire.Room} room */
function dealWords(room) {
  /** @type {Partial<Record<Wire.DealState, string>>} */
  const searching = {
    looking: t("Looking for a winnable deal…"),
    not_found: t("No winnable deal was found. Change the settings."),
  };
  const proof = room.proven ? t("The solver has won this deal; a person may not.") : t("The deal may not be winnable.");
  return [
    room.seeded &&
      h(
        "p",
        null,
        room.settings.seed === null
          ? t("A chosen seed is in force, and only its chooser can see it.")
          : t("Seed: {seed}", { seed: room.settings.seed }),
      ),
    quiet([
      searching[room.deal] ?? proof,
      room.practice && !room.challenge && t(" Practice: not ranked."),
      room.starting && t(" It starts once found."),
    ]),
  ];
}

/** @param {Wire.Room} room */
export function lobby(room) {
  /** @type {Partial<Record<Wire.RoomKind, string>>} */
  const titles = {
    daily: t("Daily deal"),
    challenge: t("Challenge"),
    tournament: room.deadline ? t("Your attempt") : t("Check-in"),
  };
  const [isOpen, unlisted] = [room.kind === "casual", room.player_count - room.players.length];
  const missed = room.last_result && missedWords(room.last_result.race);
  const table = h(
    "section",
    { class: "felt lobby" },
    h(
      room.tournament && route().page === "t" ? "h2" : "h1",
      null,
      titles[room.kind] ?? t("Room {code}", { code: room.room }),
    ),
    !(room.tournament && room.deadline) &&
      h(
        "ul",
        { class: "seats" },
        room.players.map((player) => seat(room, player)),
        freeSeats(room),
      ),
    unlisted > 0 && h("p", null, t("…and {count} more", { count: unlisted })),
    h(
      "div",
      { class: "centre" },
      missed && h("p", { class: "alert", role: "alert" }, missed),
      room.kind === "challenge" && h(BeforeChallenge, { room }),
      room.day && h(BeforeDaily, { day: room.day }),
      mainAction(room),
    ),
  );
  const about = panel(
    t("This race"),
    settingsWords(room.settings),
    dealWords(room),
    row(
      isOpen && room.host === net.id && net.seated && button(t("Settings"), () => openSettings(room)),
      isOpen && net.seated && button(t("Leave"), leave),
    ),
  );
  const invite =
    isOpen && hasChat(room) && panel(t("Invite friends"), invitation(`/r/${room.room}`, `/w/${room.room}`));
  return [
    table,
    net.seated && lessonOffer(viewPath("learn")),
    h("div", { class: "columns" }, invite, !(room.tournament && route().page === "t") && about, chatPanel(room)),
  ];
}
