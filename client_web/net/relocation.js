// When to move to a socket whose address names the room, so that a proxy gathers its players on one node.

const SHARED_KINDS = ["casual", "tournament", "quick"];
const LEAST_COUNTDOWN_MS = 1500;

/** Not where it cannot help, or could be felt. Mutes and a place in the queue end with the old socket.
 * @param {import("./client_state.js").ClientState} state @param {import("./transport.js").Transport} old */
export function wantsToRelocate(state, old) {
  const { room } = state;
  if (!room || !state.server?.clustered || state.unseated || state.queued || !state.available) return false;
  if (!SHARED_KINDS.includes(room.kind) || room.deadline !== null) return false;
  if (!old.alive || old.hint === room.room || old.hasMuted) return false;
  if (room.phase !== "countdown") return room.phase === "lobby";
  const hasCompany = room.players.some((row) => row.connected && !row.level && row.id !== state.id);
  return hasCompany && (state.remaining("room") ?? 0) > LEAST_COUNTDOWN_MS;
}
