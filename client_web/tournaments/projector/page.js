// A tournament on the wall of a hall: it fits the screen, and needs nobody at the keyboard.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { invitation, linkTo } from "../../rooms/invitation.js";
import { framed } from "../../shell/frame.js";
import { trouble } from "../../shell/notices.js";
import { cleanCode } from "../../shell/router.js";
import { OperatorNotice } from "../../shell/server_news.js";
import { classes, named, panel, pendingPage } from "../../ui/parts.js";
import { attendance, useFeaturedRoom, useNextEdition } from "../../watching/stage.js";
import { drawnMatches } from "../bracket.js";
import { useRooms, useTournament } from "../follower.js";
import { heading, matchesOf } from "../standings.js";
import { bracketPanel, matchesPanel, namesPanel, racePanel, standingsPanel } from "./panels.js";
import { useShow } from "./show.js";

const LONG_ANNOUNCEMENT = 160;
const MOST_CROWNED = 4;
const FINAL_TABLE_MS = 5 * 60000;

/** @param {Wire.Tournament} event */
function crown(event) {
  const champions = event.standings.filter(({ id }) => event.champions.includes(id));
  if (!champions.length) return null;
  const names = champions.slice(0, MOST_CROWNED).map((champion) => named(champion));
  return h(
    "section",
    { class: classes("crown", names.length > 1 && "several") },
    h(
      "svg",
      { viewBox: "0 0 24 18", "aria-hidden": "true" },
      h("path", { d: "M0 3l7 5 5-8 5 8 7-5-3 11H3zM3 16h18v2H3z" }),
    ),
    h("h2", null, names.length > 1 ? t("Champions") : t("Champion")),
    h("p", null, names),
    champions.length > names.length && h("b", null, `+${champions.length - names.length}`),
  );
}

/** @param {Wire.Tournament} event */
const pathToJoin = ({ lasting, tournament }) => `/t/${lasting ?? tournament}`;

/** @param {Wire.Tournament} event */
const invitationPanel = (event) => panel(null, invitation(pathToJoin(event)));

/** For whoever walks into the hall late. @param {Wire.Tournament} event */
const wayIn = (event) =>
  event.options.drop_in &&
  event.phase === "running" &&
  h("p", null, t("Join at any moment: {link}", { link: linkTo(pathToJoin(event)) }));

/** @param {Wire.Tournament} event @param {Wire.RoundRooms | null} rooms @param {Wire.Room | null} shown */
function panels(event, rooms, shown) {
  if (!event.round)
    return [namesPanel(t("Players"), event.standings), event.phase === "open" && invitationPanel(event)];
  const players = attendance(event, rooms, shown);
  const absent = event.step === "check_in" ? players.filter(({ presence }) => presence === "absent") : [];
  // Those on the list of the absent need no second mark, which would cut their names short.
  const attendances = new Map(players.filter((one) => !absent.includes(one)).map((one) => [one.id, one]));
  const awaited = absent.length > 0 && namesPanel(t("Not checked in"), absent);
  const isOver = event.phase === "finished";
  if (drawnMatches(event).length)
    return [awaited || (isOver && standingsPanel(event)), bracketPanel(event, attendances)];
  if (event.format !== "series")
    return [awaited || standingsPanel(event), matchesOf(event).length > 0 && matchesPanel(event, attendances)];
  const [table, round] = [
    standingsPanel(event),
    awaited || (players.length > 0 && racePanel(players, event.settings.target)),
  ];
  return table || round ? [table, round] : namesPanel(t("Players"), event.standings);
}

/** @param {{event: Wire.Tournament}} props */
function Wall({ event }) {
  const rooms = useRooms(event);
  const room = useFeaturedRoom(event, rooms);
  const show = useShow(event, room);
  useNextEdition(event, FINAL_TABLE_MS, true);
  return h(
    "main",
    { class: classes("projector", (event.announcement?.length ?? 0) > LONG_ANNOUNCEMENT && "wordy") },
    heading(event),
    event.you.news.map((text) => h("p", { class: "round-news", role: "status" }, text)),
    crown(event),
    h(
      "div",
      { class: "panels" },
      show && h("div", { class: "show" }, show),
      h("div", { class: "lists" }, panels(event, rooms, room)),
    ),
    h(
      "footer",
      null,
      h(OperatorNotice, null),
      wayIn(event),
      h("p", { class: "problem", role: "status" }, trouble()),
      h("a", { href: `/t/${event.tournament}` }, t("Back to the tournament")),
    ),
  );
}

/** @param {{id: string}} props */
export function ProjectorPage({ id }) {
  const { event, problem } = useTournament(cleanCode(id));
  return event ? h(Wall, { event }) : framed(pendingPage(problem));
}
