// The first page.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { Refusal, refusedWith } from "../basics/refusal.js";
import { placeWords } from "../modes/daily.js";
import { playDaily } from "../modes/daily_page.js";
import { practise } from "../modes/practice/actions.js";
import { practice } from "../modes/practice/session.js";
import { raceNow } from "../modes/quick.js";
import { waitingView } from "../modes/quick_wait.js";
import { wayBackToRace } from "../pocket/kept_race.js";
import { outcomeWords, today } from "../puzzles/daily.js";
import { useProgress } from "../puzzles/kept_progress.js";
import { dailyIn } from "../puzzles/progress.js";
import { modeOf, preferredSettings, rulesWords } from "../rooms/settings.js";
import { modeChoice, modeTitle } from "../rooms/ways_to_play.js";
import { framed } from "../shell/frame.js";
import { hasStartedOffline } from "../shell/notices.js";
import { usualMode } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { net } from "../shell/state.js";
import { meetServer, useLoad } from "../shell/tasks.js";
import { lessonOffer } from "../study/lesson.js";
import { cardClass, face, fan } from "../table/cards.js";
import { openCreation } from "../tournaments/options.js";
import { button, Form, field, mainButton, submitButton } from "../ui/controls.js";
import { grid, linkButton, panel, pending, quiet, row } from "../ui/parts.js";
import { namelessQuestion } from "./nameless_question.js";
import { ownThings } from "./own_things.js";
import { readInvitation } from "./pasted_invitation.js";
import { waitingRival } from "./waiting_rival.js";

const POLL_MS = 5000;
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
    r: () => ask("watch", { room: code, ask_first: true }),
    t: () => ask("tournament_watch", { tournament: code }),
    c: () => ask("challenge_info", { challenge: code }),
  };
  for (const [page, lookUp] of Object.entries(tries)) {
    try {
      await lookUp();
      return go(`/${page}/${code}`);
    } catch (error) {
      if (refusedWith(error, "confirm")) return go(`/${page}/${code}`); // its page asks
      if (!(error instanceof Refusal && error.code.startsWith("no_such_"))) throw error;
    }
  }
  throw new Refusal("no_such_room", "There is no room with that code. It may have expired.");
}

/** The overview does not list them, so they are asked for every few seconds while the page is in view. */
function useOpenRooms() {
  const [turn, setTurn] = useState(0);
  const known = useRef(/** @type {Wire.ReplyTo<"rooms"> | null} */ (null));
  const { value, problem } = useLoad((ask) => ask("rooms"), [turn]);
  known.current = value ?? known.current;
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && net.online && setTurn((count) => count + 1), POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return { value: known.current, problem };
}

function OpenRooms() {
  const { value, problem } = useOpenRooms();
  const rows = (value?.rooms ?? []).map((room) => {
    const hasSeat = room.phase !== "running" && room.player_count < room.settings.max_players;
    return [
      [
        h("bdi", null, room.host),
        h("br", null),
        h(
          "small",
          { class: "quiet" },
          modeTitle(modeOf(room.settings)) || rulesWords(room.settings.rules, room.settings.target),
        ),
      ],
      `${room.player_count}/${room.settings.max_players}`,
      hasSeat ? linkButton(t("Join"), `/r/${room.room}`) : linkButton(t("Watch"), `/w/${room.room}`),
    ];
  });
  const none = value ? quiet(t("No room is listed. Race now needs none.")) : pending(problem);
  return panel(t("Open rooms"), rows.length ? grid([t("Host"), t("Players"), ""], rows) : none);
}

/** @param {Ask} ask */
async function createTournament(ask) {
  await meetServer(ask);
  openCreation((code) => go(`/t/${code}`));
}

/** @param {Ask} ask */
async function host(ask) {
  await meetServer(ask);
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

/** @param {Wire.Overview | null} overview */
function welcome(overview) {
  return [
    fan(CRESCENT),
    h("h1", null, t("Race friends at Crescent")),
    h("p", { class: "motto" }, t("One deal. Everyone plays it. Most cards home wins.")),
    modeChoice(usualMode(), overview?.waiting_for),
    row(
      mainButton(t("Race now"), (ask) => raceNow(ask)),
      button(t("Host a race"), host),
    ),
  ];
}

/** @param {Wire.DailyState} [daily] */
function dailyWay(daily) {
  const streak = daily?.streak ? t(", streak: {days}", { days: daily.streak }) : "";
  const state = daily?.own ? `${daily.own.home}/96 · ${placeWords(daily)}` : t("One attempt, the same for everyone");
  return way("AD", t("Daily deal"), state + streak, daily?.own ? () => go("/daily") : playDaily);
}

/** @param {import("../puzzles/progress.js").Progress} progress */
function puzzleWays(progress) {
  const [daily, { rating, run }] = [dailyIn(progress, today()), progress];
  const figures = [t("Rating {rating}", { rating }), run > 1 && t("{run} in a row", { run })]
    .filter(Boolean)
    .join(" · ");
  const state = daily && daily.solved !== null ? outcomeWords(daily) : t("Five moves, the same for everyone");
  return [
    way("QH", t("Puzzles"), progress.tried ? figures : t("One more card home. A minute each."), () => go("/puzzle")),
    way("5S", t("Daily puzzle"), state, () => go(`/puzzle?day=${today()}`)),
  ];
}

export function HomePage() {
  const { overview } = net;
  const progress = useProgress();
  const onServer = overview?.rooms.some(({ kind, racing }) => kind === "practice" && racing);
  const isPractising = practice.isAhead || (onServer ?? practice.kept);
  const hero = h(
    "section",
    { class: "felt hero" },
    overview && waitingRival(overview),
    net.queued ? waitingView(net.queued) : welcome(overview),
    h(
      "p",
      { class: "crowd" },
      overview ? t("Online: {online} · waiting: {waiting} · racing: {racing}", overview) : " ",
    ),
  );
  const ways = h(
    "div",
    { class: "ways" },
    puzzleWays(progress),
    way(
      "JC",
      t("Practise alone"),
      isPractising ? t("Go on with your game") : t("With hints and undo. It waits for you."),
      practise,
    ),
    dailyWay(overview?.daily),
    way("KS", t("Create a tournament"), t("For a club night, or for 500"), createTournament),
  );
  /** @param {boolean} busy @param {View} problem */
  const joinFields = (busy, problem) => [
    field(t("Invitation or code"), "code", { required: true }),
    submitButton(t("Go"), busy, ""),
    problem,
  ];
  const join = panel(t("Join"), h(Form, { submit: follow, kind: "inline", content: joinFields }));
  return framed(
    h(
      "main",
      null,
      wayBackToRace(),
      namelessQuestion(),
      lessonOffer("/learn"),
      !hasStartedOffline() && hero,
      overview && ownThings(overview),
      ways,
      hasStartedOffline() && hero,
      h("div", { class: "columns" }, join, h(OpenRooms, null)),
    ),
  );
}
