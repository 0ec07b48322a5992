// Moving to a socket whose address names the room, so that a proxy gathers its players on one node.

import { Refusal, ServerError } from "../basics/refusal.js";
import { Lost, outcomeUnknown } from "./transport.js";

/** @typedef {import("./client_state.js").ClientState} ClientState */
/** @typedef {import("./transport.js").Transport} Transport */
/** What is needed of the connection.
 * @typedef {object} Line
 * @property {() => Transport | null} transport
 * @property {() => unknown} identity
 * @property {(room: string) => Transport} open
 * @property {(transport: Transport) => Promise<void>} greet
 * @property {(transport: Transport, room: string) => Promise<unknown>} askForRoom
 * @property {(transport: Transport) => Promise<void>} returnToTournament
 * @property {(transport: Transport, unheard: Wire.Message[]) => void} listenTo
 * @property {() => void} settle once a try is over, however it went
 */

const SHARED_KINDS = ["casual", "tournament", "quick"];
const LEAST_COUNTDOWN_MS = 1500;

/** Not where it cannot help, or could be felt. Mutes and a place in the queue end with the old socket.
 * @param {ClientState} state @param {Transport} old */
function wantsToRelocate(state, old) {
  const { room } = state;
  if (!room || !state.server?.clustered || state.unseated || state.queued || !state.available) return false;
  if (!SHARED_KINDS.includes(room.kind) || room.deadline !== null) return false;
  if (!old.alive || old.hint === room.room || old.hasMuted) return false;
  if (room.phase !== "countdown") return room.phase === "lobby";
  const hasCompany = room.players.some((row) => row.connected && !row.level && row.id !== state.id);
  return hasCompany && (state.remaining("room") ?? 0) > LEAST_COUNTDOWN_MS;
}

export class Relocation {
  /** Requests wait meanwhile. */
  isChangingSockets = false;
  /** @type {{old: Transport, race: string, over: boolean} | null} */ #lastTry = null;
  #state;
  #line;

  /** @param {ClientState} state @param {Line} line */
  constructor(state, line) {
    this.#state = state;
    this.#line = line;
  }

  /** For each transport and deal, since staying does no harm. */
  async tryOnce() {
    const [state, line, last] = [this.#state, this.#line, this.#lastTry];
    const [old, code, race] = [line.transport(), state.room?.room, state.room?.race];
    if (!old || !code || !race || !wantsToRelocate(state, old)) return;
    if (last && (!last.over || (last.old === old && last.race === race))) return;
    const [thisTry, identity] = [{ old, race, over: false }, line.identity()];
    this.#lastTry = thisTry;
    const fresh = line.open(code);
    try {
      await fresh.opened;
      await line.greet(fresh);
      this.isChangingSockets = true;
      await old.untilAnswered();
      const isAsBefore = line.identity() === identity && state.room?.race === race;
      if (isAsBefore && wantsToRelocate(state, old)) await this.#handOver(old, fresh, code);
    } catch (error) {
      if (!(error instanceof Lost || error instanceof Refusal)) throw error;
      if (line.transport() === fresh) fresh.drop(); // it has the seat but not the tournament
    } finally {
      (line.transport() === fresh ? old : fresh).drop();
      [this.isChangingSockets, thisTry.over] = [false, true];
      line.settle();
    }
  }

  /** Neither is heard until it is known which has the seat. Its loser is told `replaced`.
   * @param {Transport} old @param {Transport} fresh @param {string} code */
  async #handOver(old, fresh, code) {
    const [fromOld, fromFresh] = /** @type {Wire.Message[][]} */ ([[], []]);
    old.hear = (message) => fromOld.push(message);
    fresh.hear = (message) => fromFresh.push(message);
    try {
      await this.#line.askForRoom(fresh, code);
    } catch (error) {
      // In doubt the seat may have gone over, and only a later socket can take it back.
      if (this.#state.seated && (outcomeUnknown(error) || !(error instanceof ServerError))) old.drop();
      else this.#line.listenTo(old, fromOld);
      throw error;
    }
    const notices = fromOld.filter(({ type }) => type === "notice");
    this.#line.listenTo(fresh, [...notices, ...fromFresh.filter(({ type }) => type !== "notice")]);
    await this.#line.returnToTournament(fresh);
  }
}
