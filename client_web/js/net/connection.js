// A connection that mends itself: it returns to its room and resends what was not acknowledged.
import { language } from "../language.js";
import { Refusal } from "../refusal.js";
import { ClientState } from "./client_state.js";
import { Lost, Transport } from "./transport.js";

// Sent twice, these would happen twice.
const NOT_REPEATABLE = [
  "create",
  "chat",
  "add_bot",
  "tournament_create",
  "tournament_roster",
  "tournament_extend",
  "tournament_rerun",
];
const MOST_IN_FLIGHT = 200;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {unknown} error */
const passes = (error) => error instanceof Lost || (error instanceof Refusal && error.code === "unavailable");
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection extends ClientState {
  online = false;
  seated = false;
  /** @type {Refusal | null} */ failure = null;
  /** @type {Set<(frame: Frame | null) => void>} */ listeners = new Set();
  /** @type {Transport | null} */ #transport = null;
  /** @type {Frame} */ #identity = {};
  #window = randomText();
  #attempts = 0;

  /** Keeps trying until the server answers. @param {Frame} identity a token, a one-time code, or a name */
  async signIn(identity) {
    this.#identity = identity;
    await this.#connect();
    this.#stayConnected();
  }

  /** A phone that was locked has a dead socket, and a clock that stood still. */
  reconnect() {
    if (this.online) this.#transport?.drop();
  }

  /** @param {string} type @param {Frame} fields @returns {Promise<Frame>} */
  async request(type, fields = {}) {
    const race = type === "stop" || type === "rematch" ? { race: this.room?.race } : {};
    for (;;) {
      await this.until(() => this.online && (type !== "stop" || !this.run?.pending.length));
      try {
        const reply = await /** @type {Transport} */ (this.#transport).ask({ type, ...race, ...fields });
        if (["create", "join", "daily", "accept", "watch"].includes(type)) this.seated = type !== "watch";
        this.#notify(null);
        return reply;
      } catch (error) {
        if (!passes(error)) throw error;
        if (NOT_REPEATABLE.includes(type))
          throw new Refusal("unavailable", "The server did not answer, so this may or may not have been done.");
        await sleep(300);
      }
    }
  }

  /** @param {string} move */
  play(move) {
    if (!this.game) throw new Refusal("wrong_phase", "You have no run to play just now.");
    this.run?.play(move);
    this.#notify(null);
  }

  /** @param {() => unknown} condition @returns {Promise<void>} */
  until(condition) {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (!condition() && !this.failure) return;
        this.listeners.delete(check);
        this.failure ? reject(this.failure) : resolve();
      };
      this.listeners.add(check);
      check();
    });
  }

  /** @param {Frame | null} frame */
  #notify(frame) {
    const run = this.run;
    while (run && this.online && run.sent < Math.min(run.pending.length, MOST_IN_FLIGHT)) {
      this.#transport?.send({ type: "move", race: run.race, seq: run.seq + run.sent + 1, move: run.pending[run.sent] });
      run.sent += 1;
    }
    for (const listener of [...this.listeners]) listener(frame);
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    this.hear(frame);
    if (frame.type === "refused") {
      if (!this.run?.answers(frame)) return; // it was behind one that is already rolled back
      if (["seq_conflict", "out_of_order", "unavailable"].includes(frame.code)) this.reconnect();
      else this.run.rollBack();
    }
    this.#notify(frame);
  }

  async #connect() {
    for (let attempt = 0; ; attempt += 1) {
      const transport = new Transport(
        (frame) => this.#onFrame(frame),
        () => Boolean(this.run?.pending.length),
        2500 + 1000 * Math.min(attempt, 8),
      );
      try {
        await transport.opened;
        const welcome = await transport.ask({
          type: "hello",
          protocol: 1,
          language,
          window: this.#window,
          attempt: ++this.#attempts,
          ...this.#identity,
        });
        this.#identity = { token: welcome.token };
        await this.#return(transport);
        [this.#transport, this.online] = [transport, true];
        return this.#notify(null);
      } catch (error) {
        transport.drop();
        if (!passes(error) && !(this.welcome && error instanceof Refusal && error.code === "limit")) throw error;
        await sleep(Math.min(2000, 100 * 1.5 ** attempt) * (0.5 + Math.random() / 2));
      }
    }
  }

  /** @param {Transport} transport */
  async #return(transport) {
    const { room, run, tournament } = this;
    if (run) run.sent = run.pending.length; // nothing goes out before the new board is in
    try {
      if (room && !this.unseated)
        await transport.ask({ type: this.seated ? "join" : "watch", room: room.room, resume: true });
    } catch (error) {
      if (!(error instanceof Refusal) || passes(error) || error.code === "limit") throw error;
      this.hear({ type: "unseated", reason: { replaced: "replaced", not_seated: "kicked" }[error.code] ?? "closed" });
    }
    if (tournament) await transport.ask({ type: "tournament_watch", tournament: tournament.tournament });
  }

  async #stayConnected() {
    while (!this.failure) {
      await this.#transport?.lost;
      this.online = false;
      this.#notify(null);
      await sleep(100);
      await this.#connect().catch((error) => {
        this.failure = error;
        this.#notify(null);
      });
    }
  }
}
