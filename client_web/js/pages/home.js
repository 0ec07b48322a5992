// The first page.

import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { readInvitation } from "../app/invitations.js";
import { practise } from "../app/practice.js";
import { usualMode } from "../app/preferences.js";
import { go } from "../app/router.js";
import { net } from "../app/state.js";
import { useLoad } from "../app/tasks.js";
import { cardClass, face, fan } from "../components/cards.js";
import { button, Form, field, mainButton, submitButton } from "../components/controls.js";
import { framed } from "../components/frame.js";
import { lessonOffer } from "../components/learning.js";
import { modeChoice } from "../components/modes.js";
import { grid, linkButton, panel, pending, quiet } from "../components/parts.js";
import { preferredSettings, rulesWords } from "../components/settings.js";
import { openCreation } from "../components/tournament_options.js";
import { t } from "../language.js";
import { Refusal } from "../refusal.js";
import { remember } from "../storage.js";

const ROOMS_EVERY_MS = 5000;
const CRESCENT = ["AS", "2H", "3C", "4D", "5S", "6H", "7C", "8D", "9S", "TH", "JC", "QD", "KH"];

/** @param {string | null} host */
function isThisServer(host) {
  const ours = [location.origin, net.server?.public_url, net.server?.network_url];
  return !host || ours.some((url) => url && new URL(url).host === host);
}

/** A bare code may be a room's, a tournament's or a challenge's. @type {Submit} */
async function follow(ask, { code: typed }) {
  const found = readInvitation(typed);
  if ("path" in found) {
    if (isThisServer(found.host)) go(found.path);
    else location.assign(`${found.scheme ?? location.protocol.slice(0, -1)}://${found.host}${found.path}`);
    return;
  }
  const code = found.code.slice(0, 64);
  const tries = {
    r: () => ask("watch", { room: code }),
    t: () => ask("tournament_watch", { tournament: code }),
    c: () => ask("challenge_info", { challenge: code }),
  };
  for (const [page, lookUp] of Object.entries(tries)) {
    try {
      await lookUp();
      return go(`/${page}/${code}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.code.startsWith("no_such_"))) throw error;
    }
  }
  throw new Refusal("no_such_room", "There is no room with that code. It may have expired.");
}

function OpenRooms() {
  const [turn, setTurn] = useState(0);
  const known = useRef(/** @type {Wire.OpenRoom[] | null} */ (null));
  const { value, problem } = useLoad((ask) => ask("rooms"), [turn]);
  known.current = value?.rooms ?? known.current;
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && net.online && setTurn((count) => count + 1), ROOMS_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  const rows = (known.current ?? []).map((room) => {
    const hasSeat = room.phase !== "running" && room.player_count < room.settings.max_players;
    return [
      [h("bdi", null, room.host), h("br", null), h("small", { class: "quiet" }, rulesWords(room.settings.rules))],
      `${room.player_count}/${room.settings.max_players}`,
      hasSeat ? linkButton(t("Join"), `/r/${room.room}`) : linkButton(t("Watch"), `/w/${room.room}`),
    ];
  });
  const none = known.current ? quiet(t("No rooms are open.")) : pending(problem);
  return panel(t("Open rooms"), rows.length ? grid([t("Host"), t("Players"), ""], rows) : none);
}

function createTournament() {
  openCreation((code) => {
    remember(`organises ${code}`, "yes");
    go(`/t/${code}`);
  });
}

/** It waits to hear what the server offers. @param {() => void} open */
const whenConnected = (open) => async () => {
  await net.until(() => net.server);
  open();
};

/** @param {Ask} ask */
async function host(ask) {
  await net.until(() => net.server);
  go(`/r/${(await ask("create", { settings: preferredSettings() })).room}`);
}

/** @param {string} card @param {string} title @param {string} text @param {Action} action */
const way = (card, title, text, action) =>
  button(
    [
      h("span", { class: cardClass(card), "aria-hidden": "true" }, face(card)),
      h("span", null, h("b", null, title), h("small", null, text)),
    ],
    action,
    { class: "way" },
  );

export function HomePage() {
  const hero = h(
    "section",
    { class: "felt hero" },
    fan(CRESCENT),
    h("h1", null, t("Race friends at Crescent")),
    h("p", null, t("One deal. Everyone plays it. Most cards home wins.")),
    modeChoice(usualMode()),
    mainButton(t("Host a race"), host),
  );
  const ways = h(
    "div",
    { class: "ways" },
    way("AD", t("Daily deal"), t("One attempt, the same for everyone"), async (ask) =>
      go(`/r/${(await ask("daily")).room}`),
    ),
    way("JC", t("Practise alone"), t("With hints and undo. It waits for you."), practise),
    way("KS", t("Create a tournament"), t("For a club night, or for 500"), whenConnected(createTournament)),
  );
  /** @param {boolean} busy @param {View} problem */
  const joinFields = (busy, problem) => [
    field(t("Invitation or code"), "code", { required: true }),
    submitButton(t("Go"), busy, ""),
    problem,
  ];
  const join = panel(t("Join"), h(Form, { submit: follow, kind: "inline", content: joinFields }));
  return framed(
    h("main", null, lessonOffer("/learn"), hero, ways, h("div", { class: "columns" }, join, h(OpenRooms, null))),
  );
}
