// What the hall looks at: the race while it runs, and its best runs once the round has closed.

import { h } from "preact";
import { useLoad } from "../../shell/tasks.js";
import { panel } from "../../ui/parts.js";
import { Highlights } from "../../watching/highlights.js";
import { LiveBoard, showsBoards } from "../../watching/live_board.js";
import { RaceChart } from "../../watching/race_chart.js";
import { disqualified, runsOfRound } from "../../watching/top_runs.js";

/** Null when there is neither. @param {Wire.Tournament} event @param {Wire.Room | null} room that is running */
export function useShow(event, room) {
  const hasClosed = event.round > 0 && event.rounds_over === event.round && !event.options.window;
  const { value: runs } = useLoad(
    async (ask) => (hasClosed ? runsOfRound(ask, event) : []),
    [event.round, hasClosed, disqualified(), hasClosed && event.standings.map(({ name }) => name)],
  );
  if (room)
    return [
      showsBoards(room) && h(LiveBoard, { key: room.race, room }),
      panel(null, h(RaceChart, { key: room.race, room })),
    ];
  return runs?.length ? h(Highlights, { runs, isOnWall: true }) : null;
}
