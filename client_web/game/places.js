// How a race stands: whether it is on, and who is ahead.

/** From its countdown to its close. @param {{phase: string} | null} room */
export const isOn = (room) => room?.phase === "countdown" || room?.phase === "running";
/** @param {{state: string}} player */
export const isOpenRun = ({ state }) => state === "waiting" || state === "playing";
/** @param {{id: string}} racer */
export const isGhost = ({ id }) => id.startsWith("ghost:");

/** Below 0 if the first leads: by the most cards that each has had home, and then by who was first.
 * @param {Wire.Player} a @param {Wire.Player} b */
const compared = (a, b) => b.best - a.best || (a.best_ms ?? Infinity) - (b.best_ms ?? Infinity) || 0;

/** Until the server tells when a new best was reached, it ranks as the latest.
 * @param {Wire.Player} racer @param {number} home */
export const withHome = (racer, home) => (home > racer.best ? { ...racer, best: home, best_ms: null } : racer);

/** @param {Wire.Player[]} players */
export const inOrder = (players) => [...players].sort(compared);

/** A racer's place, which equal figures share, and who is on either side. A large room lists too few to tell.
 * @param {Wire.Room} room @param {Wire.Player} me @returns {Wire.Near} */
export function neighbours(room, me) {
  if (room.you.near) return room.you.near;
  const rivals = inOrder(room.players.filter(({ id }) => id !== me.id));
  const better = rivals.filter((rival) => compared(rival, me) < 0).length;
  return { place: better + 1, ahead: rivals[better - 1] ?? null, behind: rivals[better] ?? null };
}

/** Null while the lead is shared. @param {Wire.Player[]} players */
export function leaderOf(players) {
  const [first, second] = inOrder(players);
  return second && compared(first, second) < 0 ? first : null;
}
