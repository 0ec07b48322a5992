// A room, from its lobby to its result.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../basics/language.js";
import { forget, recall, remember } from "../basics/storage.js";
import { AfterChallenge } from "../modes/challenge.js";
import { tryAgain } from "../modes/practice.js";
import { openNewPractice, Practising } from "../modes/practice_table.js";
import { raceAgain } from "../modes/quick.js";
import { Result } from "../results/result.js";
import { closeDialogs } from "../shell/dialogs.js";
import { framed } from "../shell/frame.js";
import { replace, route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";
import { Learning } from "../study/lesson.js";
import { button, mainButton } from "../ui/controls.js";
import { apology, pendingPage } from "../ui/parts.js";
import { afterRun, Celebration } from "./after_run.js";
import { NextBot } from "./bots.js";
import { chatPanel } from "./chat.js";
import { Countdown } from "./countdown.js";
import { leave, lobby } from "./lobby.js";
import { closeView, OwnRun, Peek } from "./peek.js";
import { whoWaits } from "./players.js";
import { Playing } from "./race.js";

/** A result stays on the screen after somebody else's rematch, until the player moves on. @param {string} race */
const isLingering = (race) => recall("lingering") === race;

/** @param {Wire.Room} room @param {Wire.UnseatReason} reason */
function unseated(room, reason) {
  /** @type {Record<Wire.UnseatReason, string>} */
  const why = {
    replaced: t("You are now playing somewhere else, so this window has let go of the seat."),
    kicked: t("The host has removed you from this room."),
    banned: t("The server's operator has banned this player."),
    closed: t("The room has closed."),
    moved: t(
      "Your entry has moved to a personal link. To play here again, open it, or ask the organiser for a new one.",
    ),
  };
  const remedy =
    reason === "replaced" &&
    mainButton(t("Play here"), (ask) => ask("join", { room: (room.tournament && net.tournament?.room) || room.room }));
  const count = remedy ? net.keeper.load(net.id, room.race)?.pending.length : 0;
  const unsent = count ? t("{count} moves made here are not sent yet. Play here to send them.", { count }) : "";
  return apology(why[reason], remedy, unsent);
}

/** @param {Wire.Room} room */
function resultShown(room) {
  if (net.result || room.phase !== "lobby" || !room.last_result || !isLingering(room.last_result.race))
    return net.result;
  return net.lastResult?.race === room.last_result.race ? net.lastResult : room.last_result;
}

/** @param {Wire.Room} room */
function onward(room) {
  if (room.kind === "practice" && net.seated)
    return [mainButton(t("New game"), openNewPractice), button(t("Restart"), (ask) => tryAgain(ask, {}))];
  if (room.kind === "quick" && net.seated)
    return [h(NextBot, { room }), mainButton(t("Race again"), (ask) => raceAgain(ask, room))];
  if (room.kind === "challenge" && net.seated) return h(AfterChallenge, { room });
  if (room.kind !== "casual") return null;
  const isDealt = room.phase === "lobby";
  /** @param {Ask} ask */
  async function rematch(ask) {
    if (!isDealt) await ask("rematch");
    else if (net.seated && room.host !== net.id) await ask("ready", { ready: true });
    forget("lingering");
    redraw();
  }
  if (!net.seated) return isDealt && mainButton(t("To the next race"), rematch);
  return [
    h(NextBot, { room, rematch }),
    mainButton(isDealt ? t("Join the rematch") : t("Rematch"), rematch),
    button(t("Leave"), leave),
  ];
}

/** @param {Wire.Room} room @param {Wire.Result} result */
function finished(room, result) {
  const [waiting, chat] = [whoWaits(room), chatPanel(room)];
  const news = room.phase === "lobby" ? t("A rematch is dealt. The others are in the lobby.") : waiting;
  return h(Result, {
    room,
    result,
    onward: [news && h("p", { class: "news", role: "status" }, news), onward(room)],
    below: chat,
  });
}

/** Whatever was being asked of the player no longer applies once the race starts, or their run or the race ends.
 * @param {Wire.Room} room */
function useTurningPoints(room) {
  const stage = `${room.race} ${room.phase} ${Boolean(net.game)}`;
  const before = useRef(stage);
  useLayoutEffect(() => {
    const isInLobby = room.phase === "lobby";
    if (!isInLobby && room.player_count > 1) remember("lingering", room.race);
    if (stage !== before.current && !isInLobby) closeDialogs();
    before.current = stage;
  }, [stage]);

  // A view of a race must not open by itself in the next, nor a finished peek hide the result.
  const view = route().query.get("view");
  const isNextRace =
    Boolean(net.game) ||
    room.phase === "countdown" ||
    (room.phase === "lobby" && room.tournament !== null && view !== "learn");
  const isStale = view !== null && (isNextRace || (view === "peek" && !room.may_peek));
  useLayoutEffect(() => {
    if (isStale) replace(location.pathname);
  }, [isStale]);
}

/** A whole screen. A tournament stands `above` and `below` a lobby or a wait, and `instead` of a result.
 * @param {{room: Wire.Room, above?: View, below?: View, instead?: View}} props */
export function Room({ room, above, below, instead }) {
  useTurningPoints(room);
  const [{ game, me }, result, view] = [net, resultShown(room), route().query.get("view")];
  const racer = room.players.find(({ id }) => id === room.may_peek);
  if (game && room.kind === "practice") return h(Practising, { key: room.race, room, game });
  if (game) return h(Playing, { key: room.race, room, game });
  if (net.unseated) return framed(unseated(room, net.unseated));
  if (view === "run" && room.phase !== "countdown") return h(OwnRun, { room });
  if (view === "learn" && room.phase === "lobby")
    return h(Learning, { onClose: closeView, onward: mainButton(t("Back to the lobby"), closeView) });
  if (view === "peek" && racer) return h(Peek, { room, racer });

  const isFirst =
    result && result.standings.length > 1 && result.standings[0].id === net.id && result.standings[1].place > 1;
  const party =
    net.run && (me?.state === "won" || isFirst) && h(Celebration, { key: net.run.race, race: net.run.race });
  /** @param {View} content */
  const page = (content) => framed(h("main", null, party, content));
  if (result) return page(instead ?? [above, finished(room, result)]);
  if (room.kind === "practice" && net.seated) return framed(pendingPage());
  if (room.phase === "countdown") return page([h(Countdown, { room }), below ?? chatPanel(room)]);
  return page([above, room.phase === "lobby" ? lobby(room) : afterRun(room), below]);
}
