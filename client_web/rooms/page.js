// The addresses of a room: to join it, to watch it, and a challenge that opens one.

import { h } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { isOn } from "../game/places.js";
import { attemptList, beats, challengeBack, challengeInvitation, toBeat } from "../modes/challenge.js";
import { nameForm } from "../players/name_form.js";
import { useWarnedLoad } from "../results/warned_load.js";
import { framed } from "../shell/frame.js";
import { tell } from "../shell/notices.js";
import { cleanCode, go, replace } from "../shell/router.js";
import { net } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { button, mainButton } from "../ui/controls.js";
import { isolated, panel, pendingPage, quiet, row } from "../ui/parts.js";
import { avatar } from "./lobby.js";
import { Room } from "./room.js";
import { rulesWords, settingsWords } from "./settings.js";
import { WatchedHeat } from "./watched_heat.js";
import { modeLine } from "./ways_to_play.js";

const STRAYED_MS = 300; // by then a page that was left on purpose has gone

/** What somebody who has no name yet is invited to.
 * @param {string} title @param {Wire.Person[]} people @param {View} about @param {View} way how to accept */
function invited(title, people, about, way) {
  const seats = people
    .slice(0, 8)
    .map((person) => h("li", { class: "seat" }, avatar(person), h("bdi", null, person.name)));
  return framed(
    h(
      "main",
      { class: "narrow invited" },
      h("section", { class: "felt lobby" }, h("h1", null, title), h("ul", { class: "seats" }, seats)),
      panel(null, about, way),
    ),
  );
}

/** @param {Wire.Room} room */
function roomInvitation(room) {
  const host = room.players.find(({ id }) => id === room.host);
  const title = host
    ? t("{name} invites you to a race", { name: isolated(host.name) })
    : t("You are invited to a race");
  const way = room.you.offers.includes("join")
    ? [isOn(room) && quiet(t("A race is under way. You are seated at the next.")), nameForm(t("Take a seat"))]
    : h("p", null, t("The room is full. You can still watch."));
  return invited(title, room.players, settingsWords(room.settings), [
    way,
    h("a", { href: `/w/${room.room}` }, t("Only watch")),
  ]);
}

/** Whoever cannot have a seat watches. @param {Ask} ask @param {string} room */
async function enter(ask, room, ask_first = false) {
  if (!net.welcome) return ask("watch", { room });
  if (net.room?.room === room && net.seated && !net.unseated) return net.room;
  try {
    return await ask("join", { room, ask_first });
  } catch (error) {
    if (!refusedWith(error, "room_full", "not_seated")) throw error;
    const watched = await ask("watch", { room });
    if (!watched.tournament) tell(error.message);
    return watched;
  }
}

/** @param {{id: string}} props */
export function JoinPage({ id }) {
  const code = cleanCode(id);
  const { value, problem, question } = useWarnedLoad((ask, ask_first) => enter(ask, code, ask_first), code);
  const [tournament, isPractice] = [value?.tournament, value?.kind === "practice" && net.seated];
  useLayoutEffect(() => {
    if (tournament) replace(`/t/${tournament}`);
    else if (isPractice) replace("/practice");
  }, [tournament, isPractice]);
  const { room } = net;
  // A request of the page before, answered late, can take the connection to another room.
  const hasStrayed = Boolean(value && room && room.room !== code);
  useEffect(() => {
    const timer = hasStrayed ? setTimeout(() => attempt((ask) => enter(ask, code)), STRAYED_MS) : 0;
    return () => clearTimeout(timer);
  }, [hasStrayed]);
  if (!(value || net.game) || tournament || room?.room !== code) return question ?? framed(pendingPage(problem));
  return net.welcome ? h(Room, { room }) : roomInvitation(room);
}

/** @param {{id: string}} props */
export function WatchPage({ id }) {
  const code = cleanCode(id);
  const { value, problem, question } = useWarnedLoad((ask, ask_first) => ask("watch", { room: code, ask_first }), code);
  if (!value || net.room?.room !== code) return question ?? framed(pendingPage(problem));
  const { room } = net;
  return room.tournament ? h(WatchedHeat, { room, tournament: room.tournament }) : h(Room, { room });
}

/** @param {Ask} ask @param {string} challenge */
async function accept(ask, challenge) {
  return `/r/${(await ask("accept", { challenge })).room}`;
}

/** For its sender, and for whoever has tried it. @param {Wire.ChallengeInfo} state */
function answered(state) {
  const { challenge, challenger, own, target } = state;
  const verdict = own && (beats(own, challenger) ? t("You beat it") : t("You did not beat it"));
  return framed(
    h(
      "main",
      { class: "reading" },
      h(
        "section",
        { class: "felt verdict" },
        h("h1", null, verdict || t("Your challenge")),
        h("p", null, h("bdi", null, challenger.name), `: ${challenger.home}/${target}, ${clock(challenger.time_ms)}`),
        own &&
          h("p", null, t("Your first attempt: {score}.", { score: `${own.home}/${target}, ${clock(own.time_ms)}` })),
        row(
          own && !state.challenged_back && mainButton(t("Challenge back"), (ask) => challengeBack(ask, challenge)),
          button(t("Try it as practice"), async (ask) => go(await accept(ask, challenge))),
        ),
      ),
      panel(t("Who has tried"), attemptList(state)),
      !own && panel(t("Invite friends"), challengeInvitation(challenge)),
    ),
  );
}

/** @param {{id: string}} props */
export function ChallengePage({ id }) {
  const challenge = cleanCode(id);
  const { value, problem } = useLoad(
    async (ask) => {
      const state = await ask("challenge_info", { challenge });
      if (!net.welcome || state.own || state.challenger.id === net.id) return state;
      replace(await accept(ask, challenge));
      return null;
    },
    [challenge, net.id],
  );
  if (!value) return framed(pendingPage(problem));
  if (net.welcome) return answered(value);
  const { challenger, rules, target, mode } = value;
  const about = [
    h("p", null, toBeat(challenger)),
    modeLine(mode) || h("p", null, t("Rules: {rules}", { rules: rulesWords(rules, target) })),
  ];
  return invited(
    t("{name} challenges you", { name: isolated(challenger.name) }),
    [challenger],
    about,
    nameForm(t("Accept the challenge")),
  );
}
