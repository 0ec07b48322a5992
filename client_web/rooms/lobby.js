// A room before its race: a table with seats.

import { h } from "preact";
import { when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { SUITS } from "../game/rules.js";
import { declineButton, ToBeat } from "../modes/challenge.js";
import { dayWords } from "../modes/daily.js";
import { personButton } from "../players/person.js";
import { pushOffer } from "../pushes/offer.js";
import { route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { lessonOffer } from "../study/lesson.js";
import { classes, icon, kindOf, linkButton, panel, row, tag } from "../ui/parts.js";
import { overlayButton } from "../watching/overlay.js";
import { chatPanel, hasChat } from "./chat.js";
import { invitation } from "./invitation.js";
import { leave, offerControls, viewPath } from "./offers.js";
import { notesOn } from "./players.js";
import { missedWords } from "./race_news.js";
import { gameWords } from "./settings.js";
import { headline, notes, terms } from "./standing.js";

/** While the table has a free seat, these are drawn as one. @type {Wire.Offer[]} */
const FILL_A_SEAT = ["add_bot", "invite"];

/** With more, a phone would have to scroll to the buttons. */
const SEATS_ABOVE_BUTTONS = 6;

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

/** @param {Wire.Room} room @param {Wire.Offer[]} free */
function seats(room, free) {
  const dress = (/** @type {string} */ label) => [h("span", { class: "avatar" }, icon("plus")), label];
  const unlisted = room.player_count - room.players.length;
  return [
    h(
      "ul",
      { class: "seats" },
      room.players.map((player) => seat(room, player)),
      offerControls(room, { only: free, dress }).map((control) => h("li", { class: "seat free" }, control)),
    ),
    unlisted > 0 && h("p", null, t("…and {count} more", { count: unlisted })),
  ];
}

/** @param {Wire.Room} room */
function title(room) {
  /** @type {Partial<Record<Wire.RoomKind, string>>} */
  const titles = {
    quick: t("Rematch"),
    daily: t("Daily deal"),
    challenge: t("Challenge"),
    tournament: room.deadline ? t("Your attempt") : t("Check-in"),
  };
  return titles[room.kind] ?? t("Room {code}", { code: room.room });
}

/** In the reader's own calendar, which the server does not know. @param {Wire.Room} room */
function dateWords({ day, deadline }) {
  if (day) return dayWords(day);
  return deadline && t("You have one attempt, on your own clock. It must end by {when}.", { when: when(deadline) });
}

/** @param {Wire.Room} room */
const seedWords = ({ settings: { seed } }) =>
  seed === null ? t("A chosen seed is in force, and only its chooser can see it.") : t("Seed: {seed}", { seed });

/** @param {Wire.Room} room */
export function lobby(room) {
  const { offers } = room.you;
  const free = room.player_count < room.settings.max_players ? offers.filter((one) => FILL_A_SEAT.includes(one)) : [];
  const isInTournament = room.tournament && route().page === "t"; // whose page has the heading and the rules
  const [missed, date] = [room.last_result && missedWords(room.last_result.race), dateWords(room)];
  const isCrowded = room.players.length > SEATS_ABOVE_BUTTONS;
  const table = h(
    "section",
    { class: "felt lobby" },
    h(isInTournament ? "h2" : "h1", null, title(room)),
    date ? h("p", null, date) : !isCrowded && seats(room, free),
    h(
      "div",
      { class: "centre" },
      missed && h("p", { class: "alert", role: "alert" }, missed),
      room.challenge && h(ToBeat, { challenge: room.challenge }),
      // Beside the buttons, so that a phone shows what a press has done.
      headline(room, "p", { role: "status" }),
      notes(room.you.notes),
      row(
        offerControls(room, { only: offers.filter((offer) => !free.includes(offer)) }),
        declineButton(room.challenge, leave),
      ),
      terms(room),
    ),
    isCrowded && seats(room, free),
  );
  const about = panel(
    t("This race"),
    gameWords(room.settings),
    room.seeded && h("p", null, seedWords(room)),
    room.kind === "casual" &&
      row(room.last_result && linkButton(t("Last result"), `/v/${room.last_result.race}`), overlayButton(room.room)),
  );
  const invite =
    offers.includes("invite") &&
    hasChat(room) &&
    panel(
      t("Invite friends"),
      invitation(`/r/${room.room}`, `/w/${room.room}`),
      room.host === net.id && room.player_count === 1 && pushOffer(t("Notify me when a rival comes")),
    );
  return [
    table,
    net.seated && lessonOffer(viewPath("learn")),
    h("div", { class: "columns" }, invite, !isInTournament && about, chatPanel(room)),
  ];
}
