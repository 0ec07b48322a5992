// A connection that mends itself: it returns to its room and resends what was not acknowledged.
import { PROTOCOL, REQUESTS, REVISION } from "../generated/protocol.js";
import { language } from "../language.js";
import { Refusal, refusedWith, ServerError } from "../refusal.js";
import { ClientState } from "./client_state.js";
import { Lost, Transport } from "./transport.js";

/** @typedef {Pick<Wire.Fields<"hello">, "token" | "code" | "name" | "nonce">} Identity */
/** @typedef {{[Type in keyof Wire.Requests]: {} extends Wire.Fields<Type> ? Type : never}[keyof Wire.Requests]} Bare */

const MOST_IN_FLIGHT = 200;
/** Why a refused return has cost the seat. @type {Partial<Record<Refusal["code"], Wire.UnseatReason>>} */
const UNSEATED_BY = { replaced: "replaced", not_seated: "kicked", banned: "banned" };

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {unknown} error */
const outcomeUnknown = (error) => error instanceof Lost || refusedWith(error, "unavailable");
/** Asking again would get the same answer. @param {unknown} error @returns {error is ServerError} */
const isFinal = (error) => error instanceof ServerError && error.code !== "unavailable" && error.code !== "limit";
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection extends ClientState {
  online = false;
  seated = false;
  /** @type {Error | null} */ failure = null;
  /** @type {Set<(message: Wire.Message | null) => void>} */ listeners = new Set();
  /** @type {Transport | null} */ #transport = null;
  /** @type {Identity} */ #identity = {};
  #window = randomText();
  #attempts = 0;

  /** Keeps trying until the server answers. @param {Identity} identity a token, a one-time code, or a name */
  async signIn(identity) {
    this.#identity = identity;
    const welcome = await this.#connect();
    this.#stayConnected();
    return welcome;
  }

  /** A phone that was locked has a dead socket, and a clock that stood still. */
  reconnect() {
    if (this.online) this.#transport?.drop();
  }

  /**
   * @template {Bare} Type
   * @overload
   * @param {Type} type
   * @returns {Promise<Wire.ReplyTo<Type>>}
   */
  /**
   * @template {keyof Wire.Requests} Type
   * @overload
   * @param {Type} type
   * @param {Wire.Fields<Type>} fields
   * @returns {Promise<Wire.ReplyTo<Type>>}
   */
  /** Waits through a lost connection, and asks again where that is safe.
   * @param {keyof Wire.Requests} type @param {Wire.Fields<keyof Wire.Requests>} fields */
  async request(type, fields = {}) {
    // Named now, so that after an outage it cannot land on the next deal.
    const named = type === "stop" || type === "rematch" ? { race: this.room?.race, ...fields } : fields;
    const endsRun = type === "stop" || type === "leave";
    for (;;) {
      await this.until(() => this.online && !(endsRun && this.run?.pending.length));
      try {
        const reply = await /** @type {Transport} */ (this.#transport).ask(type, named);
        if (REQUESTS[type].takesSeat || type === "watch") this.seated = REQUESTS[type].takesSeat;
        this.#notify(null);
        return reply;
      } catch (error) {
        if (!outcomeUnknown(error)) throw error;
        if (!REQUESTS[type].repeatable)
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

  /** @param {Wire.Message | null} message */
  #notify(message) {
    const run = this.run;
    while (run && this.online && run.sent < Math.min(run.pending.length, MOST_IN_FLIGHT)) {
      this.#transport?.send("move", { race: run.race, seq: run.seq + run.sent + 1, move: run.pending[run.sent] });
      run.sent += 1;
    }
    for (const listener of [...this.listeners]) listener(message);
  }

  /** @param {Wire.Message} message */
  #onMessage(message) {
    this.hear(message);
    if (message.type === "refused") {
      if (!this.run?.answers(message)) return; // it was behind one that is already rolled back
      if (["seq_conflict", "out_of_order", "unavailable"].includes(message.code)) this.reconnect();
      else this.run.rollBack();
    }
    this.#notify(message);
  }

  async #connect() {
    for (let attempt = 0; ; attempt += 1) {
      const transport = new Transport(
        (message) => this.#onMessage(message),
        () => Boolean(this.run?.pending.length),
        2500 + 1000 * Math.min(attempt, 8),
      );
      try {
        await transport.opened;
        const welcome = await transport.ask("hello", {
          protocol: PROTOCOL,
          revision: REVISION,
          language,
          window: this.#window,
          attempt: ++this.#attempts,
          ...this.#identity,
        });
        this.#identity = { token: welcome.token };
        await this.#returnToRoom(transport);
        await this.#returnToTournament(transport);
        [this.#transport, this.online] = [transport, true];
        this.#notify(null);
        return welcome;
      } catch (error) {
        transport.drop();
        if (!this.#worthAnotherTry(error)) throw error;
        await sleep(Math.min(2000, 100 * 1.5 ** attempt) * (0.5 + Math.random() / 2));
      }
    }
  }

  /** A newcomer is told of any refusal. A player who was in gives up only when shut out for good.
   * @param {unknown} error */
  #worthAnotherTry(error) {
    if (outcomeUnknown(error)) return true;
    const shutOut = refusedWith(error, "bad_token", "banned", "bad_protocol");
    return this.welcome !== null && error instanceof Refusal && !shutOut;
  }

  /** @param {Transport} transport */
  async #returnToRoom(transport) {
    if (this.run) this.run.sent = this.run.pending.length; // nothing goes out before the new board is in
    if (!this.room || this.unseated) return;
    const { room } = this.room;
    try {
      await (this.seated ? transport.ask("join", { room, resume: true }) : transport.ask("watch", { room }));
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.hear({ type: "unseated", room, reason: UNSEATED_BY[error.code] ?? "closed" });
    }
  }

  /** @param {Transport} transport */
  async #returnToTournament(transport) {
    if (!this.tournament) return;
    try {
      await transport.ask("tournament_watch", { tournament: this.tournament.tournament });
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.tournament = null;
    }
  }

  async #stayConnected() {
    while (!this.failure) {
      await this.#transport?.lost;
      this.online = false;
      this.#notify(null);
      await sleep(100);
      await this.#connect().catch((/** @type {Error} */ error) => {
        this.failure = error;
        this.#notify(null);
      });
    }
  }
}
