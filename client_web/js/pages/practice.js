// The address of the player's practice.
import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { enterPractice } from "../app/practice.js";
import { net } from "../app/state.js";
import { useLoad } from "../app/tasks.js";
import { framed } from "../components/frame.js";
import { nameForm } from "../components/name_form.js";
import { panel, pendingPage } from "../components/parts.js";
import { Room } from "../components/room.js";
import { t } from "../language.js";

const inPractice = () => (net.room?.kind === "practice" && net.seated && !net.unseated ? net.room : null);

/** So that its clock stops. It names the room, since the next page may be entering another. */
function putAside() {
  const room = inPractice();
  if (room?.phase === "running") net.request("leave", { room: room.room }).catch(() => null);
}

export function PracticePage() {
  const { value, problem } = useLoad(async (ask) => net.welcome && (inPractice() ?? enterPractice(ask)), [net.id]);
  useEffect(() => putAside, []);
  if (!net.welcome)
    return framed(h("main", { class: "narrow" }, h("h1", null, t("Practice")), panel(null, nameForm(t("Start")))));
  return value && net.room?.kind === "practice" ? h(Room, { room: net.room }) : framed(pendingPage(problem));
}
