// What the page knows, folded from the server's frames.
import { homeOf, legalMoves } from "../game/rules.js";
import { Run } from "./run.js";

export class ClientState {
  /** @type {Frame | null} */ welcome = null;
  /** @type {Room | null} */ room = null;
  /** @type {Result | null} */ result = null;
  /** @type {Tournament | null} */ tournament = null;
  /** @type {string | null} */ unseated = null;
  /** @type {Frame[]} */ chat = [];
  /** @type {Run | null} */ run = null;
  /** Moves that had not been acknowledged when the page was reloaded. @type {import("./run.js").Earlier | null} */
  carried = null;
  available = true;
  #heardAt = { room: 0, tournament: 0 };

  /** @returns {string} */
  get id() {
    return this.welcome?.player.id;
  }

  get me() {
    return this.room?.players.find((row) => row.id === this.id);
  }

  /** The game, while a move may be made in it. */
  get game() {
    const open = this.room?.phase === "running" && !this.room.paused && !this.unseated && this.me?.state === "playing";
    const game = open ? this.run?.game : null;
    return game && (game.rules.face_down || legalMoves(game).length || this.run?.pending.length) ? game : null;
  }

  /** Only a monotonic clock takes part. @param {"room" | "tournament"} what */
  remaining(what) {
    const timed = this[what];
    if (!timed || timed.remaining_ms === null) return null;
    const stopped = timed.paused || !this.available;
    return Math.max(0, timed.remaining_ms - (stopped ? 0 : performance.now() - this.#heardAt[what]));
  }

  /** @param {Frame} frame */
  hear(frame) {
    const { room, run, me } = this;
    const ofThisRace = room && room.race === frame.race ? room : null;
    if (frame.type === "ack" && run?.answers(frame)) {
      run.acknowledge(frame);
      const home = homeOf(run.confirmed);
      if (me) Object.assign(me, { home, best: Math.max(me.best, home), moves: run.seq, state: frame.state });
    } else if (frame.type === "progress" && ofThisRace) {
      ofThisRace.players = [...new Map([...ofThisRace.players, ...frame.players].map((row) => [row.id, row])).values()];
    } else if (frame.type === "room") {
      if (room?.room !== frame.room) this.chat = [];
      if (!ofThisRace) [this.run, this.result] = [null, null];
      [this.room, this.unseated, this.#heardAt.room] = [/** @type {Room} */ (frame), null, performance.now()];
    } else if (frame.type === "board" && ofThisRace) {
      this.run = new Run(frame, ofThisRace.settings.rules, run ?? this.carried);
      [ofThisRace.remaining_ms, this.#heardAt.room, this.carried] = [frame.remaining_ms, performance.now(), null];
    } else if (frame.type === "result" && ofThisRace) {
      this.result = /** @type {Result} */ (frame);
      run?.rollBack();
    } else if (frame.type === "chat" && !this.chat.some((line) => line.number === frame.number)) {
      this.chat = [...this.chat.slice(-100), frame].sort((a, b) => a.number - b.number);
    } else if (frame.type === "tournament") {
      [this.tournament, this.#heardAt.tournament] = [/** @type {Tournament} */ (frame), performance.now()];
    } else if (frame.type === "unseated") {
      this.unseated = frame.reason;
      run?.rollBack();
    } else if (frame.type === "status") {
      if (room) [room.remaining_ms, this.#heardAt.room] = [this.remaining("room"), performance.now()];
      this.available = frame.available;
    } else if (frame.type === "welcome") {
      [this.welcome, this.available] = [frame, true];
    }
  }
}
