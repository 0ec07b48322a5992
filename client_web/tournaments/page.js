// A tournament: its players are carried from round to round.

import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../basics/language.js";
import { refusedWith, unlessRefusal } from "../basics/refusal.js";
import { identity } from "../players/identity.js";
import { noteInvitation } from "../players/saved_players.js";
import { Room } from "../rooms/room.js";
import { settingsWords } from "../rooms/settings.js";
import { framed } from "../shell/frame.js";
import { cleanCode, replace, route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { Form, submitButton } from "../ui/controls.js";
import { isolated, linkButton, panel, pendingPage, quiet, row } from "../ui/parts.js";
import { useTournament } from "./follower.js";
import { noteAnnouncementRead } from "./news.js";
import { organises } from "./organiser/panel.js";
import { LinksPage } from "./organiser/personal_links.js";
import { details, opening, overview } from "./overview.js";
import { giveHeadStart, isAttended } from "./round_calls.js";
import { heading } from "./standings.js";

/** Another of the player's windows may have come in the same moment. @param {unknown} error */
function unlessReplaced(error) {
  if (!refusedWith(error, "not_seated")) throw error;
}

/** Enters the player's room once, while they are expected there. A window that has lost a seat to another leaves
 * that one the first chance of the next.
 * @param {Wire.Tournament | null} event */
function useOwnRoom(event) {
  const room = event?.you.to_play ? event.room : null;
  const isElsewhere = net.unseated === "replaced" && net.room?.tournament === event?.tournament;
  useLayoutEffect(() => {
    if (!room || (isElsewhere && net.room?.room === room)) return;
    const enter = () =>
      attempt(async (ask) => {
        if (net.room?.room !== room || !net.seated || net.unseated) await ask("join", { room });
        if (!event?.options.window) await ask("ready", { ready: true }).catch(unlessReplaced);
      });
    if (!isElsewhere) return void enter();
    let isLeft = false;
    giveHeadStart().then(() => {
      if (!isLeft && !isAttended(room)) enter();
    });
    return () => {
      isLeft = true;
    };
  }, [room, net.id, isElsewhere]);
}

/** A result that the player is called to is shown from their seat. @param {Wire.Tournament | null} event */
function useUnseenResult(event) {
  const isCalled = net.overview?.calls.some(({ kind, code }) => kind === "result" && code === event?.tournament);
  const room = isCalled && !event?.you.to_play ? event?.room : null;
  useLoad(async (ask) => room && (net.room?.room !== room || !net.seated) && ask("join", { room }), [room, net.id]);
}

/** A later edition has only invited its members. If it is too late, its page says so. @param {string} tournament */
const takePart = (tournament) => net.request("tournament_join", { tournament }).catch(unlessRefusal);

/** Nothing can be accepted before the player has read whose link it is.
 * @param {{secret: string, ways: (addressee: string) => View}} props */
function Addressee({ secret, ways }) {
  const { value, problem } = useLoad((ask) => ask("personal_link", { code: secret }), [secret]);
  if (problem) return h("p", { class: "problem" }, problem);
  if (!value) return quiet(t("Loading…"));
  return [
    h("p", null, h("strong", null, t("This link is for {name}.", { name: isolated(value.name) }))),
    h("p", null, t("If that is not you, do not accept it: ask the organiser for your own.")),
    h("p", null, t("This invitation is yours alone, and works once. Accept it on the device that you will play on.")),
    ways(isolated(value.name)),
  ];
}

/** A private server tells a visitor nothing of the tournament. @param {{id: string}} props */
export function PrivateInvitationPage({ id }) {
  /** @type {Submit} */
  async function submit(_ask, _values, _form, signal) {
    await identity.acceptInvitation(cleanCode(id), route().secret, signal);
    await takePart(cleanCode(id));
    redraw();
  }
  const form = h(Form, {
    submit,
    content: (busy, problem) => [problem, row(submitButton(t("Accept the invitation"), busy))],
  });
  const signIn = h("a", { href: "/link" }, t("I already have a name here"));
  return framed(
    h(
      "main",
      { class: "narrow" },
      h("h1", null, t("A personal invitation")),
      panel(null, h(Addressee, { secret: route().secret, ways: () => form }), signIn),
    ),
  );
}

/** It is spent by a press, and not by a mail scanner that loads the page.
 * @param {Wire.Tournament} event @param {string} secret */
function personalInvitation(event, secret) {
  const [{ tournament }, name] = [event, net.welcome && isolated(net.welcome.player.name)];
  /** @param {string} label @param {string} kind @param {Submit} accept */
  function way(label, kind, accept) {
    /** @type {Submit} */
    async function submit(ask, values, form, signal) {
      await accept(ask, values, form, signal);
      await takePart(tournament);
      replace(location.pathname);
    }
    return h(Form, { key: kind, submit, content: (busy, problem) => [problem, row(submitButton(label, busy, kind))] });
  }
  /** @type {Submit} */
  const asNewcomer = (_ask, _values, _form, signal) => identity.acceptInvitation(tournament, secret, signal);
  /** @type {Submit} */
  async function asOwnPlayer(ask) {
    await ask("tournament_claim", { tournament, code: secret });
    noteInvitation(tournament, secret, net.welcome?.token ?? "");
  }
  /** @param {string} addressee */
  function ways(addressee) {
    if (!name) return way(t("Accept the invitation"), "main", asNewcomer);
    const [asOwn, asOther] =
      addressee.toLowerCase() === name.toLowerCase()
        ? [t("Accept the invitation"), t("I am another {name}", { name })]
        : [
            t("I am {addressee}, and play here as {name}", { addressee, name }),
            t("I am {addressee}, and not {name}", { addressee, name }),
          ];
    return [
      way(asOwn, "main", asOwnPlayer),
      way(asOther, "", asNewcomer),
      quiet(t("{name} is kept, and Preferences lets you switch back.", { name })),
    ];
  }
  return h(
    "main",
    { class: "narrow" },
    heading(event),
    panel(
      t("A personal invitation"),
      organises(event) &&
        h("p", { class: "problem" }, t("You organise this tournament. Accepting here uses up this player's link.")),
      h(Addressee, { secret, ways: (addressee) => [settingsWords(event.settings), ways(addressee)] }),
      row(linkButton(t("Only watch"), location.pathname)),
    ),
  );
}

/** @param {{id: string}} props */
export function TournamentPage({ id }) {
  const [code, { secret, query }] = [cleanCode(id), route()];
  const { event, problem } = useTournament(code);
  const isAccepted = secret !== "" && identity.hasAccepted(secret);
  useLayoutEffect(() => {
    if (isAccepted) replace(location.pathname);
  }, [isAccepted]);
  useLayoutEffect(() => {
    if (event && event.tournament !== code) replace(`/t/${event.tournament}${location.search}${location.hash}`); // from a lasting link
  }, [event?.tournament]);
  useOwnRoom(secret || event?.tournament !== code ? null : event);
  useUnseenResult(secret ? null : event);
  useLayoutEffect(() => {
    if (!net.game && !document.hidden && net.room?.phase !== "countdown") noteAnnouncementRead();
  }, [event?.tournament, event?.announcement_number]);

  if (!event)
    return net.game && net.room?.tournament === code ? h(Room, { room: net.room }) : framed(pendingPage(problem));
  if (secret && !isAccepted) return framed(personalInvitation(event, secret));
  const { room, unseated } = net;
  const isInRoom = room?.tournament === code && net.seated && (!unseated || unseated === "replaced");
  const mustRace = isInRoom && (room.phase === "countdown" || net.game);
  if (query.get("view") === "links" && organises(event) && !mustRace) return framed(h(LinksPage, { event }));
  // A countdown has nothing above it, and is where the players of a rerun look.
  const news =
    room?.phase === "countdown" && event.you.news.map((text) => h("p", { class: "call urgent", role: "status" }, text));
  return isInRoom && (event.you.to_play || room.phase !== "lobby")
    ? h(Room, { room, above: opening(event), below: [news, details(event)], instead: overview(event) })
    : framed(h("main", null, overview(event)));
}
