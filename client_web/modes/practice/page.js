// The address of the player's practice.

import { h } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../basics/language.js";
import { Refusal } from "../../basics/refusal.js";
import { sleep } from "../../basics/timing.js";
import { identity } from "../../players/identity.js";
import { nameForm } from "../../players/name_form.js";
import { startedFromPocket } from "../../pocket/registration.js";
import { Room } from "../../rooms/room.js";
import { framed } from "../../shell/frame.js";
import { tell } from "../../shell/notices.js";
import { usualMode } from "../../shell/preferences.js";
import { go, replace, route } from "../../shell/router.js";
import { net, redraw } from "../../shell/state.js";
import { useLoad } from "../../shell/tasks.js";
import { panel, pendingPage } from "../../ui/parts.js";
import { enterPractice, takeWishToReview } from "./actions.js";
import { endedHere } from "./ended.js";
import { sendPlayed } from "./played.js";
import { practice, practiceRoom } from "./session.js";
import { fetchSpareDeals, spareDeal } from "./spare_deals.js";
import { Practising } from "./table.js";

const BETWEEN_TRIES_MS = 300;

/** @type {Promise<unknown>} */
let puttingAside = Promise.resolve();

/** So that its clock stops. It names the room, since the next page may be entering another. */
function putAside() {
  practice.putAside();
  const room = practiceRoom();
  if (room?.phase === "running") puttingAside = net.request("leave", { room: room.room }).catch(() => null);
}

/** The address of a finished game names it, so that a reload shows its result and deals no other. @param {Ask} ask */
async function takeUp(ask) {
  if (practice.isHere || practice.ended) return true;
  if (!net.welcome || !identity.isSettled) return false;
  await puttingAside;
  const room = route().query.get("over");
  return practiceRoom() ?? (room ? ask("join", { room }).catch(() => enterPractice(ask)) : enterPractice(ask));
}

/** Where the server cannot give the game just now. A result and cards face down stay the server's. */
async function takeOver() {
  if (document.hidden || (practice.isHere && practice.kept) || practice.ended || (practiceRoom() && !practice.kept))
    return;
  if (practice.kept) {
    if (net.isAway || practice.isAhead || (startedFromPocket && !net.online)) practice.playHere();
  } else if (net.isAway && !identity.isShutOut) {
    const deal = await spareDeal(usualMode());
    // Until it has a move, any game that the server has comes before it.
    if (net.isAway && route().page === "practice" && !practice.kept) practice.playHere(deal);
  }
}

/** The table takes moves meanwhile. @param {Ask} ask */
async function handBack(ask) {
  while (practice.isHere) {
    await net.until(() => net.online && net.welcome && identity.isSettled);
    await Promise.all([puttingAside, sendPlayed()]);
    if (!practice.isHere || !net.online) continue;
    if (!practice.isAhead && net.room?.kind === "practice" && net.unseated === "replaced") {
      practice.putAside(); // the other device keeps the seat
      return redraw();
    }
    try {
      const room = await (practice.isAhead
        ? ask("practice_resume", { game: practice.forServer() })
        : enterPractice(ask));
      await net.until(() => net.run?.race === room.race || net.room?.race !== room.race || !net.online);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "unavailable") return tell(error.message); // it is played on here
    }
    await sleep(BETWEEN_TRIES_MS);
  }
}

/** How often the tab has come back into view. */
function useReturns() {
  const [returns, setReturns] = useState(0);
  useLayoutEffect(() => {
    const onChange = () => (document.hidden ? putAside() : setReturns((count) => count + 1));
    document.addEventListener("visibilitychange", onChange);
    fetchSpareDeals();
    return () => {
      document.removeEventListener("visibilitychange", onChange);
      putAside();
      practice.ended = null;
    };
  }, []);
  return returns;
}

function useEnding() {
  const room = practice.isHere ? null : practiceRoom();
  const finished = room && net.result?.race;
  useEffect(() => {
    if (room || practice.isHere) replace(finished ? `/practice?over=${room.room}` : "/practice");
    if (finished && takeWishToReview(finished)) go(`/v/${finished}?review`);
  }, [room?.race, finished, practice.isHere]);
}

export function PracticePage() {
  const returns = useReturns();
  const here = useLoad(takeOver, [net.id, returns, net.isAway, practice.kept === null]);
  const { value, problem } = useLoad(takeUp, [net.id, returns, identity.isSettled, practice.takeovers]);
  useLoad(handBack, [net.id, practice.takeovers]);
  useEnding();
  const { game, ended } = practice;
  if (ended) return framed(endedHere(ended));
  if (game && (value || practice.isHere)) return h(Practising, { key: practice.deals, game });
  if (net.online && identity.isSettled && !net.welcome)
    return framed(h("main", { class: "narrow" }, h("h1", null, t("Practice")), panel(null, nameForm(t("Start")))));
  if (value && net.room?.kind === "practice") return h(Room, { room: net.room });
  return framed(pendingPage(problem ?? (net.isAway ? here.problem : undefined)));
}
