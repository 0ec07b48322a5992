// A room, from its lobby to its result.

import { h } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../basics/language.js";
import { playDaily } from "../modes/daily_page.js";
import { nextPractice } from "../modes/practice/table.js";
import { Result } from "../results/result.js";
import { closeDialogs } from "../shell/dialogs.js";
import { framed } from "../shell/frame.js";
import { replace, route } from "../shell/router.js";
import { say } from "../shell/speech.js";
import { net } from "../shell/state.js";
import { Learning } from "../study/lesson.js";
import { mainButton } from "../ui/controls.js";
import { apology, pendingPage } from "../ui/parts.js";
import { bestOfRace } from "../watching/top_runs.js";
import { BestRuns } from "../watching/watched_room.js";
import { afterRun, Celebration } from "./after_run.js";
import { chatPanel } from "./chat.js";
import { Countdown } from "./countdown.js";
import { lobby } from "./lobby.js";
import { closeView, OwnRun, Peek } from "./peek.js";
import { Playing } from "./race.js";
import { stageMarks } from "./standing.js";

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
  if (reason === "closed" && room.day) return apology(why.closed, mainButton(t("Play today's deal"), playDaily));
  const remedy =
    reason === "replaced" &&
    mainButton(t("Play here"), (ask) => ask("join", { room: (room.tournament && net.tournament?.room) || room.room }));
  const count = remedy ? net.keeper.load(net.id, room.race)?.pending.length : 0;
  const unsent = count ? t("{count} moves made here are not sent yet. Play here to send them.", { count }) : "";
  return apology(why[reason], remedy, unsent);
}

/** A large room holds only the top of its last result. @param {Wire.Room} room */
const lastResult = ({ last_result }) => (net.lastResult?.race === last_result?.race ? net.lastResult : last_result);

/** Whatever was being asked of the player no longer applies once the race starts, or their run or the race ends.
 * @param {Wire.Room} room */
function useTurningPoints(room) {
  const { stage } = room.you;
  const point = stage === "result" ? stage : `${room.race} ${stage} ${Boolean(net.game)}`;
  const before = useRef(point);
  useLayoutEffect(() => {
    if (point !== before.current && stage !== "lobby") closeDialogs();
    before.current = point;
  }, [point]);
  // The lobby's headline is live by itself.
  const news = net.game ? t("The race has begun.") : stage !== "lobby" && room.you.headline;
  useEffect(() => {
    if (news && room.kind !== "practice") say(news);
  }, [news]);

  // A view of a race must not open by itself in the next, nor a finished peek hide the result.
  const view = route().query.get("view");
  const isNextRace = Boolean(net.game) || room.phase === "countdown" || (stage === "lobby" && view !== "learn");
  const isStale = view !== null && (isNextRace || (view === "peek" && !room.may_peek));
  useLayoutEffect(() => {
    if (isStale) replace(location.pathname);
  }, [isStale]);
}

/** A whole screen. A tournament stands `above` and `below` a lobby or a wait, and `instead` of a result.
 * @param {{room: Wire.Room, above?: View, below?: View, instead?: View}} props */
export function Room({ room, above, below, instead }) {
  useTurningPoints(room);
  const [{ game, me }, { stage, outcome }, view] = [net, room.you, route().query.get("view")];
  const racer = room.players.find(({ id }) => id === room.may_peek);
  const isPractice = room.kind === "practice" && net.seated;
  if (game && !isPractice) return h(Playing, { key: room.race, room, game });
  if (net.unseated) return framed(unseated(room, net.unseated));
  if (view === "run" && room.phase !== "countdown") return h(OwnRun, { room });
  if (view === "learn" && stage === "lobby")
    return h(Learning, { onClose: closeView, onward: mainButton(t("Back to the lobby"), closeView) });
  if (view === "peek" && racer) return h(Peek, { room, racer });

  const hasWon = outcome ? outcome === "won" : me?.state === "won" && room.player_count === 1;
  const party = net.run && hasWon && h(Celebration, { key: net.run.race, race: net.run.race });
  /** @param {View} content */
  const page = (content) => framed(h("main", stageMarks(room), party, content));
  const result = stage === "result" && lastResult(room);
  const told = route().page === "w" && room.last_result; // unlike a `result`, it gains its seed when the seal ends
  const show = told && bestOfRace(told).length > 0 && h(BestRuns, { result: told });
  if (result)
    return page(
      instead ?? [above, h(Result, { room, result, onward: isPractice && nextPractice(), show }), chatPanel(room)],
    );
  if (isPractice) return framed(pendingPage());
  if (stage === "countdown") return page([h(Countdown, { room }), below ?? chatPanel(room)]);
  return page([above, stage === "lobby" ? lobby(room) : afterRun(room), below]);
}
