// A tournament or a room on a clear background, for a streaming program to lay over its picture.

import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { halves } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { refusedWith } from "../basics/refusal.js";
import { inOrder } from "../game/places.js";
import { useWarnedLoad } from "../results/warned_load.js";
import { CopyButton, linkTo } from "../rooms/invitation.js";
import { headline } from "../rooms/standing.js";
import { openDialog } from "../shell/dialogs.js";
import { cleanCode } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useRooms } from "../tournaments/follower.js";
import { heading, matchScore } from "../tournaments/standings.js";
import { Clock } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { linkButton, named, row } from "../ui/parts.js";
import { LiveBoard, showsBoards } from "./live_board.js";
import { attendance, useFeaturedRoom, useNextEdition } from "./stage.js";
import { withoutDisqualified } from "./top_runs.js";

const LEADERS = 5;
const FINAL_TABLE_MS = 60000;

/** @param {string} code a tournament's or a room's */
export function overlayButton(code) {
  const link = linkTo(`/o/${code}`);
  const content = [
    h(
      "p",
      null,
      t("Add this address to a streaming program as a browser source of 1920 × 1080. Its background is clear."),
    ),
    h("p", { class: "link" }, link),
    row(h(CopyButton, { label: t("Copy the link"), link }), linkButton(t("Preview"), `/o/${code}`)),
  ];
  return button(t("Stream overlay"), () => openDialog({ title: t("Stream overlay"), content }));
}

/** Nobody is listed for a score of nothing.
 * @template {Wire.Person & {place?: number}} Row
 * @param {string} title @param {Row[]} rows in order @param {(row: Row) => number} score */
function leaders(title, rows, score) {
  const lines = rows
    .filter((one) => score(one) > 0)
    .slice(0, LEADERS)
    .map((one, index) =>
      h("li", { key: one.id }, h("span", null, one.place ?? index + 1), named(one), h("b", null, halves(score(one)))),
    );
  return lines.length > 0 && h("section", { class: "leaders" }, h("h2", null, title), h("ol", null, lines));
}

/** @param {Wire.Room | null} room */
const board = (room) => room && showsBoards(room) && h(LiveBoard, { key: room.race, room });

/** @param {Wire.Room} room */
const racers = (room) => leaders(t("Cards home"), inOrder(withoutDisqualified(room.players)), ({ best }) => best);

/** @param {{event: Wire.Tournament}} props */
function OfTournament({ event }) {
  const rooms = useRooms(event.format === "series" && !event.options.finalists ? null : event);
  const room = useFeaturedRoom(event, rooms);
  useNextEdition(event, FINAL_TABLE_MS);
  const everyone = rooms && attendance(event, rooms, room);
  const inRound = everyone ? leaders(t("Cards home"), everyone, ({ home }) => home ?? 0) : room && racers(room);
  const champions = event.standings.filter(({ id }) => event.champions.includes(id)).slice(0, LEADERS);
  const crown = h(
    "p",
    null,
    champions.length > 1 ? t("Champions") : t("Champion"),
    champions.map((one, index) => [index ? ", " : ": ", named(one)]),
  );
  const more = champions.length ? crown : matchScore(event, room?.room);
  return [
    heading(event, more),
    inRound || leaders(t("Standings"), event.standings, ({ points }) => points),
    board(room),
  ];
}

/** @param {Wire.Room} room */
function ofRoom(room) {
  const result = room.phase === "finished" && room.last_result;
  return [
    h(
      "section",
      { class: "felt event" },
      h("div", null, h("h1", null, t("Crescent Race")), headline(room, "p")),
      room.remaining_ms !== null && h(Clock, null),
    ),
    result ? leaders(t("Result"), result.standings, ({ home }) => home) : racers(room),
    board(room),
  ];
}

/** A tournament's room stands for its tournament. @param {Ask} ask @param {string} code @param {boolean} ask_first */
async function follow(ask, code, ask_first) {
  try {
    return await ask("tournament_watch", { tournament: code });
  } catch (error) {
    if (!refusedWith(error, "no_such_tournament")) throw error;
    const room = await ask("watch", { room: code, ask_first });
    return room.tournament ? ask("tournament_watch", { tournament: room.tournament }) : room;
  }
}

/** @param {{id: string}} props */
export function OverlayPage({ id }) {
  useLayoutEffect(() => {
    document.documentElement.classList.add("clear");
    return () => document.documentElement.classList.remove("clear");
  }, []);
  const { value, problem, question } = useWarnedLoad((ask, ask_first) => follow(ask, cleanCode(id), ask_first), id);
  if (question) return question;
  const { tournament: event, room } = net;
  const content =
    value?.type === "tournament" ? event && h(OfTournament, { event }) : value && room && !net.unseated && ofRoom(room);
  return h("main", { class: "overlay" }, problem ? h("p", { class: "leaders", role: "alert" }, problem) : content);
}
