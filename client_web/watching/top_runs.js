// The two best runs of a deal that is no longer sealed, and where they parted.

import { refusedWith } from "../basics/refusal.js";
import { isGhost } from "../game/places.js";
import { net } from "../shell/state.js";
import { loadRun } from "../study/replay_page.js";

/** @typedef {{person: Wire.Person, games: Game[], moves: string[], times: number[]}} Run */

/** The same for equal positions. @param {Game} game */
const key = (game) => `${game.reshuffles} ${game.piles.join("/")}`;

/** @param {Ask} ask @param {Pick<Wire.Result, "race" | "rules" | "target">} race @param {Wire.Person} person
 * @returns {Promise<Run>} */
async function runOf(ask, race, person) {
  const { record, games } = await loadRun(ask, race, person.id);
  return { person, games, moves: record.moves, times: record.times ?? [] };
}

/** A deleted player's run has gone, and the other is still worth a look. @param {Promise<Run>[]} runs */
async function thoseLeft(runs) {
  const gone = (/** @type {unknown} */ error) => (refusedWith(error, "no_such_player") ? [] : Promise.reject(error));
  return (await Promise.all(runs.map((run) => run.catch(gone)))).flat();
}

/** From the tournament that the page follows. */
export const disqualified = () =>
  net.tournament?.standings.filter(({ status }) => status === "disqualified").map(({ id }) => id) ?? [];

/** @template {Wire.Person} Row @param {Row[]} rows */
export function withoutDisqualified(rows) {
  const out = disqualified();
  return rows.filter(({ id }) => !out.includes(id));
}

/** @param {Wire.Result} result */
export const bestOfRace = (result) =>
  result.seed === null || result.void
    ? []
    : withoutDisqualified(result.standings)
        .filter((row) => row.home && !isGhost(row))
        .slice(0, 2);

/** @param {Ask} ask @param {Wire.Result} result */
export const runsOfRace = (ask, result) => thoseLeft(bestOfRace(result).map((one) => runOf(ask, result, one)));

/** From all its rooms. A match of several games has a deal for each, so only the round's last is taken.
 * @param {Ask} ask @param {Wire.Tournament} event */
export async function runsOfRound(ask, { tournament, round, matches, settings }) {
  const played = matches.filter((match) => match.round === round && match.race && !match.void).reverse();
  const players = (await ask("tournament_round", { tournament, round })).matches.flatMap((match) => match.players);
  const last = Math.max(...players.map(({ games }) => games.length)) - 1;
  const scored = players.flatMap((person) => {
    const [game, race] = [person.games[last], played.find((match) => match.players.includes(person.id))?.race];
    return game?.home && race && !disqualified().includes(person.id) ? [{ person, race, ...game }] : [];
  });
  const best = scored.sort((a, b) => b.home - a.home || a.time_ms - b.time_ms).slice(0, 2);
  const runs = await thoseLeft(best.map(({ person, race }) => runOf(ask, { ...settings, race }, person)));
  return runs.filter(({ games }) => key(games[0]) === key(runs[0].games[0]));
}

/** How many moves each had made at the last position that both had, by whatever order of moves.
 * Null if they ended in it. @param {Run[]} runs */
export function parting([one, other]) {
  if (!other) return null;
  const others = new Map(other.games.map((game, step) => [key(game), step]));
  const last = one.games.map((game) => others.has(key(game))).lastIndexOf(true);
  const steps = [last, others.get(key(one.games[last])) ?? 0];
  return steps[0] === one.moves.length && steps[1] === other.moves.length ? null : steps;
}
