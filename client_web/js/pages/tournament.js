// A tournament: its players are carried from round to round. Also the projector's view.

import { useLayoutEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { acceptInvitation, isSpentHere } from "../app/identity.js";
import { trouble } from "../app/notices.js";
import { cleanCode, replace, route } from "../app/router.js";
import { net } from "../app/state.js";
import { attempt, useLoad } from "../app/tasks.js";
import { Form, submitButton } from "../components/controls.js";
import { framed } from "../components/frame.js";
import { invitation } from "../components/invitation.js";
import { linkButton, panel, pendingPage, row } from "../components/parts.js";
import { progressBars } from "../components/players.js";
import { Room } from "../components/room.js";
import { settingsWords } from "../components/settings.js";
import { bracket, heading, matches, standings } from "../components/standings.js";
import { details, overview } from "../components/tournament_overview.js";
import { inOrder } from "../game/places.js";
import { t } from "../language.js";

/** Null until it has come. @param {string} code */
function useTournament(code) {
  const { value, problem } = useLoad((ask) => ask("tournament_watch", { tournament: code }), [code, net.id]);
  const event = value && net.tournament?.tournament === code ? net.tournament : null;
  return { event, problem: problem ?? (value && !event ? t("There is no tournament with that code.") : undefined) };
}

/** Enters each room once, while its match is open.
 * @param {Wire.Tournament | null} event @param {string | null | undefined} room
 * @param {(ask: Ask, room: string) => Promise<unknown>} enter */
function useRoom(event, room, enter) {
  const open = event?.matches.some((match) => match.room === room && !match.finished) ? room : null;
  const isElsewhere = net.unseated === "replaced" && net.room?.tournament === event?.tournament;
  useLayoutEffect(() => {
    if (open && !isElsewhere) attempt((ask) => enter(ask, open));
  }, [open, net.id, isElsewhere]);
}

/** @param {Ask} ask @param {string} room */
async function checkIn(ask, room) {
  if (net.room?.room !== room || !net.seated) await ask("join", { room });
  await ask("ready", { ready: true });
}

/** It is spent by a press, and not by a mail scanner that loads the page.
 * @param {Wire.Tournament} event @param {string} secret */
function personalInvitation(event, secret) {
  /** @type {Submit} */
  async function accept(_ask, _values, _form, signal) {
    await acceptInvitation(event.tournament, secret, signal);
    replace(location.pathname);
  }
  /** @param {boolean} busy @param {View} problem */
  const content = (busy, problem) => [
    problem,
    row(submitButton(t("Accept the invitation"), busy), linkButton(t("Only watch"), location.pathname)),
  ];
  const words = h(
    "p",
    null,
    t("This invitation is yours alone, and works once. Accept it on the device that you will play on."),
  );
  return h(
    "main",
    { class: "narrow" },
    heading(event),
    panel(t("A personal invitation"), words, settingsWords(event.settings), h(Form, { submit: accept, content })),
  );
}

/** @param {{id: string}} props */
export function TournamentPage({ id }) {
  const [code, { secret }] = [cleanCode(id), route()];
  const { event, problem } = useTournament(code);
  const isAccepted = secret !== "" && isSpentHere(secret);
  useLayoutEffect(() => {
    if (isAccepted) acceptInvitation(code, secret).then(() => replace(location.pathname));
  }, [isAccepted]);
  useRoom(event, secret ? null : event?.room, checkIn);

  if (!event) return framed(pendingPage(problem));
  if (secret && !isAccepted) return framed(personalInvitation(event, secret));
  const { room, unseated } = net;
  const isInRoom = room?.tournament === code && net.seated && (!unseated || unseated === "replaced");
  return isInRoom
    ? h(Room, { room, above: heading(event), below: details(event), instead: overview(event) })
    : framed(h("main", null, overview(event)));
}

/** @param {{id: string}} props */
export function ProjectorPage({ id }) {
  const { event, problem } = useTournament(cleanCode(id));
  // When everyone is in one room, its progress is shown live.
  const open = event?.matches.filter((match) => !match.finished) ?? [];
  useRoom(event, open.length === 1 ? open[0].room : null, (ask, room) => ask("watch", { room }));
  if (!event) return framed(pendingPage(problem));
  const [tree, { room }] = [bracket(event), net];
  const live =
    room?.phase === "running" &&
    room.tournament === event.tournament &&
    progressBars(room, inOrder(room.players).slice(0, 12));
  const beside =
    event.phase === "open" ? invitation(`/t/${event.tournament}`) : [tree, live || (!tree && matches(event))];
  return h(
    "main",
    { class: "projector" },
    heading(event),
    trouble() && h("p", { class: "problem" }, trouble()),
    h(
      "div",
      { class: "columns" },
      panel(null, standings(event)),
      (tree || event.phase !== "finished") && panel(null, beside),
    ),
  );
}
