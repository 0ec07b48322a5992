// The address of the player's practice.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { nameForm } from "../players/name_form.js";
import { Room } from "../rooms/room.js";
import { framed } from "../shell/frame.js";
import { go, replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { panel, pendingPage } from "../ui/parts.js";
import { enterPractice, takeWishToReview } from "./practice.js";

const inPractice = () => (net.room?.kind === "practice" && net.seated && !net.unseated ? net.room : null);

/** @type {Promise<unknown>} */
let puttingAside = Promise.resolve();

/** So that its clock stops. It names the room, since the next page may be entering another. */
function putAside() {
  const room = inPractice();
  if (room?.phase === "running") puttingAside = net.request("leave", { room: room.room }).catch(() => null);
}

/** The address of a finished game names it, so that a reload shows its result and deals no other. @param {Ask} ask */
async function takeUp(ask) {
  await puttingAside;
  const room = route().query.get("over");
  return inPractice() ?? (room ? ask("join", { room }).catch(() => enterPractice(ask)) : enterPractice(ask));
}

/** How often the tab has come back into view. */
function useReturns() {
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const onChange = () => (document.hidden ? putAside() : setReturns((count) => count + 1));
    document.addEventListener("visibilitychange", onChange);
    return () => {
      document.removeEventListener("visibilitychange", onChange);
      putAside();
    };
  }, []);
  return returns;
}

function useEnding() {
  const room = inPractice();
  const finished = room && net.result?.race;
  useEffect(() => {
    if (room) replace(finished ? `/practice?over=${room.room}` : "/practice");
    if (finished && takeWishToReview(finished)) go(`/v/${finished}?review`);
  }, [room?.race, finished]);
}

export function PracticePage() {
  const { value, problem } = useLoad(async (ask) => net.welcome && takeUp(ask), [net.id, useReturns()]);
  useEnding();
  if (!net.welcome)
    return framed(h("main", { class: "narrow" }, h("h1", null, t("Practice")), panel(null, nameForm(t("Start")))));
  return value && net.room?.kind === "practice" ? h(Room, { room: net.room }) : framed(pendingPage(problem));
}
