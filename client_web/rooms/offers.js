// What the server puts before the player in a room: each offer's label, and what it does.

import { h } from "preact";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { challengeBack, offerChallenge } from "../modes/challenge.js";
import { practise } from "../modes/practice/actions.js";
import { raceNow } from "../modes/quick.js";
import { openDialog } from "../shell/dialogs.js";
import { modeCalled } from "../shell/preferences.js";
import { go, replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useEveryChange } from "../shell/tasks.js";
import { button } from "../ui/controls.js";
import { isolated } from "../ui/parts.js";
import { levelName, openBots } from "./bots.js";
import { invitation } from "./invitation.js";
import { openSettings } from "./settings.js";

/** These lead to no race, so they are not made to stand out when they come first. @type {Wire.Offer[]} */
const MODEST = ["unready", "configure", "add_bot", "invite", "stop", "end", "leave"];

/** @param {string} view */
export const viewPath = (view) => `${location.pathname}?view=${view}`;

/** Null in a large room, which lists only some of its players. */
function unready() {
  const { room } = net;
  if (!room || room.players.length !== room.player_count) return null;
  return room.players.filter(({ id, ready }) => !ready && id !== net.id);
}

/** People come and get ready while the question is open. @param {{atFirst: string}} props */
function Unready({ atFirst }) {
  useEveryChange();
  const names = unready()?.map(({ name }) => isolated(name));
  return h("p", null, names ? t("Not ready yet: {names}.", { names: names.join(", ") }) : atFirst);
}

/** @param {Ask} ask */
async function start(ask) {
  try {
    await ask("start");
  } catch (error) {
    if (!refusedWith(error, "not_ready")) throw error;
    openDialog({
      title: t("Start without them?"),
      content: h(Unready, { atFirst: error.message }),
      submit: (again) => again("start", { force: true }),
      confirm: t("Start"),
      until: () => unready()?.length === 0,
    });
  }
}

export function askToStop() {
  const title = t("Stop your run and keep the score?");
  openDialog({ title, submit: (ask) => ask("stop"), confirm: t("Stop"), confirmKey: "y" });
}

/** @param {Ask} ask @param {boolean} next_bot */
const rematch = (ask, next_bot) => ask("rematch", { ready: true, next_bot });

/** @param {Ask} ask */
export async function leave(ask) {
  await ask("leave");
  replace("/"); // or Back would take the seat again
  scrollTo(0, 0);
}

/** Once the result is in, the seat is given up, or the rival would wait for a rematch.
 * @param {Ask} ask @param {Wire.Room} room */
async function raceAgain(ask, room) {
  if (room.you.stage !== "waiting") await leave(ask);
  await raceNow(ask, undefined, modeCalled(room.mode));
  if (net.queued) go("/");
}

/** @param {Wire.Room} room */
function openInvitation({ room }) {
  openDialog({ title: t("Invite friends"), content: invitation(`/r/${room}`, `/w/${room}`) });
}

/** A label, and an action or an address. @param {Wire.Room} room @returns {Record<Wire.Offer, [string, Action | string]>} */
function offerTable(room) {
  const race = room.last_result?.race ?? room.race;
  const lastRacer = room.players.find(({ id }) => id === room.may_peek)?.name ?? "";
  const isAsked = room.phase === "lobby" && room.players.some(({ id, bot }) => id !== net.id && !bot);
  return {
    join: [t("Join"), route().page === "r" ? (ask) => ask("join", { room: room.room }) : `/r/${room.room}`],
    ready: [t("I am ready"), (ask) => ask("ready", { ready: true })],
    unready: [t("I am not ready"), (ask) => ask("ready", { ready: false })],
    start: [t("Start"), start],
    configure: [t("Settings"), () => openSettings(room)],
    add_bot: [t("Add a bot"), openBots],
    invite: [t("Invite a friend"), () => openInvitation(room)],
    stop: [t("Stop"), askToStop],
    finish: [t("Finish"), (ask) => ask("stop")],
    peek: [t("Watch {name}", { name: isolated(lastRacer) }), viewPath("peek")],
    own_run: [t("Look through your game"), viewPath("run")],
    practise: [t("Practise meanwhile"), practise],
    end: [t("End the race"), (ask) => ask("end")],
    rematch: [isAsked ? t("Join the rematch") : t("Rematch"), (ask) => rematch(ask, false)],
    next_bot: [t("Race the {level} bot", { level: levelName(room.you.next_bot) }), (ask) => rematch(ask, true)],
    lobby: [t("Back to the lobby"), (ask) => ask("rematch")],
    race_again: [t("Race again"), (ask) => raceAgain(ask, room)],
    challenge_back: [t("Challenge back"), (ask) => challengeBack(ask, room.challenge ?? "")],
    compare: [t("Compare"), `/v/${race}?beside`],
    review: [t("Review"), `/v/${race}?review`],
    chains: [t("Missed chains"), `/puzzle?race=${race}`],
    replay: [t("Replay"), `/v/${race}?replay`],
    challenge: [t("Challenge a friend"), (ask) => offerChallenge(ask, race)],
    leave: [t("Leave"), leave],
  };
}

/** @param {Wire.Room} room
 * @param {{only?: Wire.Offer[], hasMain?: boolean, dress?: (label: string) => View}} options */
export function offerControls(room, { only = room.you.offers, hasMain = true, dress = (label) => label } = {}) {
  const table = offerTable(room);
  return only.map((offer) => {
    const [label, does] = table[offer];
    const isMain = hasMain && offer === room.you.offers[0] && !MODEST.includes(offer);
    const marks = { key: offer, "data-offer": offer };
    return typeof does === "string"
      ? h("a", { ...marks, class: isMain ? "button main" : "button", href: does }, label)
      : button(dress(label), does, { ...marks, class: isMain ? "main" : "" });
  });
}
