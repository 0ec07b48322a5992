// How a race has gone: who led when, and the curves of a running one, kept current.

import { useRef } from "preact/hooks";
import { inOrder } from "../game/places.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { withoutDisqualified } from "./top_runs.js";

const MOST_LINES = 5;
const COLOURS = 8;

/** Milliseconds, and the best count of cards home from then on. @typedef {[number, number][]} Curve */
/** @typedef {{person: Wire.Person, curve: Curve, colour: number}} Line */
/** @typedef {{lines: Line[], leads: Lead[], nowMs: () => number}} Course */
/** @typedef {{line: Line, ms: number, home: number}} Lead */

/** The lead is with whoever was first to the highest count, as in a result. @param {Line[]} lines */
export function leadsOf(lines) {
  const points = lines.flatMap((line) => line.curve.map(([ms, home]) => ({ line, ms, home })));
  /** @type {Lead[]} */
  const leads = [];
  let most = 0;
  for (const point of points.sort((a, b) => a.ms - b.ms || b.home - a.home)) {
    if (point.home > most && point.line !== leads.at(-1)?.line) leads.push(point);
    most = Math.max(most, point.home);
  }
  return leads;
}

/** Each of the leaders keeps a colour for as long as they are among them.
 * @param {Map<string, number>} colours @param {string[]} leaders */
function shareColours(colours, leaders) {
  for (const id of leaders.filter((one) => !colours.has(one))) {
    const spare = [...colours].find(([other]) => colours.size === COLOURS && !leaders.includes(other));
    if (spare) colours.delete(spare[0]);
    colours.set(id, spare ? spare[1] : colours.size);
  }
}

/** The server is asked once, and progress adds the rest. Null until it has answered.
 * @param {Wire.Room} room @returns {Course | null} */
export function useCourse(room) {
  const kept = useRef({
    course: /** @type {Wire.Course | null} */ (null),
    at: 0,
    sought: new Set(),
    colours: new Map(),
  }).current;
  const isRunning = !room.paused && net.available;
  const { value } = useLoad(
    async (ask) => {
      if (!net.online) return false;
      const course = await ask("course");
      return Object.assign(kept, { course, at: performance.now() }) && true;
    },
    [room.race, room.phase, isRunning, net.online, kept.sought.size],
  );
  const { course, colours } = kept;
  if (course?.race !== room.race) return null;
  const nowMs = () => course.elapsed_ms + (isRunning && room.phase === "running" ? performance.now() - kept.at : 0);
  // A large room lists only its leaders, so one who joins them has a past that was never sent.
  const strangers = inOrder(room.players)
    .slice(0, MOST_LINES)
    .filter(({ id, best }) => best && !course.curves[id]);
  if (value) for (const { id, best } of strangers) kept.sought.add(`${id} ${best}`);
  const now = nowMs();
  const racers = withoutDisqualified(room.players).filter(({ id, best }) => course.curves[id] && best > 0);
  const lines = racers.map((person) => {
    const curve = course.curves[person.id];
    if (person.best > (curve.at(-1)?.[1] ?? 0)) curve.push([now, person.best]);
    return { person, curve, colour: -1 };
  });
  const reached = (/** @type {Line} */ { curve }) => curve[curve.length - 1];
  lines.sort((a, b) => reached(b)[1] - reached(a)[1] || reached(a)[0] - reached(b)[0]);
  const leaders = lines.slice(0, MOST_LINES);
  shareColours(
    colours,
    leaders.map(({ person }) => person.id),
  );
  for (const line of lines) line.colour = colours.get(line.person.id) ?? -1;
  return { lines: leaders, leads: leadsOf(lines), nowMs };
}
