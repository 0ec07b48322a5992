// What a room's page adds for whoever looks on: the race while it runs, and its best runs afterwards.

import { h } from "preact";
import { t } from "../basics/language.js";
import { useLoad } from "../shell/tasks.js";
import { panel, quiet } from "../ui/parts.js";
import { Highlights } from "./highlights.js";
import { LiveBoard, showsBoards } from "./live_board.js";
import { RaceChart } from "./race_chart.js";
import { bestOfRace, runsOfRace } from "./top_runs.js";

/** @param {Wire.Room} room */
export function liveBoards(room) {
  if (showsBoards(room)) return h(LiveBoard, { key: room.race, room, offersChoice: true });
  const isWithheld = room.settings.open_boards && room.phase === "running" && room.you.stage === "watching";
  return isWithheld && quiet(t("Open boards show while the clock runs, to those who have no run left to play."));
}

/** @param {Wire.Room} room */
export const coursePanel = (room) =>
  room.phase === "running" &&
  room.you.stage !== "racing" &&
  room.player_count > 1 &&
  ["casual", "tournament", "quick"].includes(room.kind) &&
  panel(t("Cards home over time"), h(RaceChart, { key: room.race, room }));

/** Nothing while the deal is sealed. @param {{result: Wire.Result}} props */
export function BestRuns({ result }) {
  const { value } = useLoad(
    (ask) => runsOfRace(ask, result),
    [result.race, bestOfRace(result).map(({ id, name }) => [id, name])],
  );
  return value?.length ? h(Highlights, { runs: value }) : null;
}
