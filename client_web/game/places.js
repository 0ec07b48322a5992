// How a race stands: whether it is on, and who is ahead.

/** From its countdown to its close. @param {{phase: string} | null} room */
export const isOn = (room) => room?.phase === "countdown" || room?.phase === "running";
/** @param {{state: string}} player */
export const isOpenRun = ({ state }) => state === "waiting" || state === "playing";
/** @param {{id: string}} racer */
export const isGhost = ({ id }) => id.startsWith("ghost:");

/** By the most cards that each has had home, as the result will be. @param {Wire.Player[]} players */
export const inOrder = (players) => [...players].sort((a, b) => b.best - a.best);

/** Equal figures share a place. @param {Wire.Player[]} players @param {number} best */
export const placeWith = (players, best) => 1 + players.filter((player) => player.best > best).length;

/** Null while the lead is shared. @param {Wire.Player[]} players */
export function leaderOf(players) {
  const [first, second] = inOrder(players);
  return second && first.best > second.best ? first : null;
}
