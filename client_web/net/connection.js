// A connection that mends itself: it returns to its room and resends what was not acknowledged.

import { language } from "../basics/language.js";
import { Cancelled, Refusal, refusedWith, ServerError } from "../basics/refusal.js";
import { sleep } from "../basics/timing.js";
import { PROTOCOL, REQUESTS, REVISION } from "../generated/protocol.js";
import { ClientState } from "./client_state.js";
import { serverAnswers } from "./health.js";
import { Relocation } from "./relocation.js";
import { Lost, outcomeUnknown, Transport } from "./transport.js";

/** @typedef {Pick<Wire.Fields<"hello">, "token" | "player" | "code" | "key" | "name" | "invitation" | "nonce">} Credentials */
/** @typedef {{[Type in keyof Wire.Requests]: {} extends Wire.Fields<Type> ? Type : never}[keyof Wire.Requests]} Bare */

const MOST_IN_FLIGHT = 200;
const FIRST_OPENING_MS = 1500;
const LONGEST_OPENING_MS = 10000;
const QUICK_TRIES = 4;
const [OWN_REQUEST_MS, OVERVIEW_RETRY_MS] = [50, 2000];
/** These wait until every move is stored. */
const AFTER_MOVES = ["stop", "leave", "hint", "practice", "practice_again"];
/** These carry a secret of their own, so a refusal says nothing of the connection's token. */
const WITH_SECRET = ["hello", "tournament_claim"];
/** A move that is refused for these may still count. A new socket gets the board, or hears who has the seat. */
const SETTLED_BY_RETURNING = ["seq_conflict", "out_of_order", "unavailable", "not_seated"];
/** Why a refused return has cost the seat. @type {Partial<Record<Refusal["code"], Wire.UnseatReason>>} */
const UNSEATED_BY = { replaced: "replaced", not_seated: "kicked", banned: "banned" };

/** Asking again would get the same answer. @param {unknown} error @returns {error is ServerError} */
const isFinal = (error) => error instanceof ServerError && error.code !== "unavailable" && error.code !== "limit";
/** A request is often called off by its own effect, which closes its dialog. Then the reply is just behind.
 * @param {Promise<unknown>} exchange */
const staysInDoubt = (exchange) =>
  Promise.race([exchange.then(() => false, outcomeUnknown), sleep(500).then(() => true)]);
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection extends ClientState {
  online = false;
  /** The line has been lost, or a first try has failed. Until then, a page that is starting is only not online yet. */
  isAway = false;
  /** @type {Error | null} */ failure = null;
  /** If the browser's cookie signed nobody in. @type {{token: string, refusal: ServerError} | null} */
  refusedCookie = null;
  /** @type {Set<(message: Wire.Message | null) => void>} */ listeners = new Set();
  /** The room that the page's address names. @type {string | null} */ expectedRoom = null;
  followsOverview = false;
  /** The socket that has asked for it since its last `hello`. @type {Transport | null} */ #overviewOn = null;
  /** @type {Transport | null} */ #transport = null;
  /** The latest try at connecting. @type {Transport | null} */ #opening = null;
  #relocation = new Relocation(this, {
    transport: () => this.#transport,
    identity: () => this.#identity,
    open: (room) => this.#open(LONGEST_OPENING_MS, room, () => {}),
    greet: (transport) => this.#greet(transport),
    askForRoom: (transport, room) => this.#askForRoom(transport, room),
    returnToTournament: (transport) => this.#returnToTournament(transport),
    listenTo: (transport, unheard) => this.#listenTo(transport, unheard),
    settle: () => {
      this.online &&= Boolean(this.#transport?.alive);
      this.#notify(null);
    },
  });
  /** Null for a visitor. @type {Credentials | null} */ #identity = null;
  #window = randomText();
  #attempts = 0;
  #openingMs = FIRST_OPENING_MS;
  #running = false;
  /** The last such request. @type {Wire.Fields<"quick"> | null} */ #quick = null;

  /** Keeps trying until the server answers. If it refuses, the connection stays who it was.
   * @param {Credentials} identity a token, a key, a one-time code, or a name @param {AbortSignal} [signal] */
  async signIn(identity, signal) {
    if (this.#running) await this.request("hello", this.#greeting(identity), signal);
    else await this.#start(identity);
    return /** @type {Wire.Welcome} */ (this.welcome);
  }

  /** From the server's first answer until it shuts the player out, whether or not the line is up. */
  get isStarted() {
    return this.#running;
  }

  /** Forgets the player at once, even offline. The server knows a socket as theirs, so that goes too. */
  becomeVisitor() {
    [this.#identity, this.online] = [null, false];
    this.#transport?.drop();
    this.#opening?.drop();
    this.#onMessage({ type: "signed_out" });
  }

  /** As whoever the browser's cookie says, or else without a name: only to look. */
  visit() {
    return this.#start(null);
  }

  /** @param {Credentials | null} identity */
  async #start(identity) {
    [this.#identity, this.failure, this.refusedCookie] = [identity, null, null];
    await this.#connect();
    this.#running = true;
    this.#stayConnected();
  }

  /** @param {Credentials} identity */
  #greeting(identity) {
    return {
      protocol: PROTOCOL,
      revision: REVISION,
      language,
      looking: !document.hidden,
      window: this.#window,
      attempt: ++this.#attempts,
      ...identity,
    };
  }

  /** Another window of this browser has taken the seat, which this one may be too cut off to hear. */
  yieldSeat() {
    if (this.room && !this.unseated) this.#onMessage({ type: "unseated", room: this.room.room, reason: "replaced" });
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
   * @param {AbortSignal} [signal]
   * @returns {Promise<Wire.ReplyTo<Type>>}
   */
  /** Waits through a lost connection, and asks again where that is safe. Once cancelled, it is never sent.
   * @param {keyof Wire.Requests} type @param {Wire.Fields<keyof Wire.Requests>} fields @param {AbortSignal} [signal] */
  async request(type, fields = {}, signal = new AbortController().signal) {
    // Named now, so that after an outage it cannot land on the next deal.
    const named = type === "stop" || type === "rematch" ? { race: this.room?.race, ...fields } : fields;
    const followsMoves = AFTER_MOVES.includes(type);
    if (type === "quick") this.#quick = /** @type {Wire.Fields<"quick">} */ (fields);
    const mayGo = () =>
      this.online && !this.#relocation.isChangingSockets && !(followsMoves && this.run?.pending.length);
    let wasSent = false;
    const cancelled = new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
    for (;;) {
      await Promise.race([this.until(mayGo), cancelled]);
      if (signal.aborted) throw new Cancelled(wasSent);
      if (this.#relocation.isChangingSockets) continue;
      try {
        wasSent = true;
        const exchange = this.#exchange(type, named);
        // Its reply holds a token, which must be saved whatever has become of the form that asked.
        if (type === "hello") return await exchange;
        const reply = await Promise.race([exchange, cancelled]);
        if (!signal.aborted) return reply;
        throw new Cancelled(await staysInDoubt(exchange));
      } catch (error) {
        // The next hello tells whether the player has been shut out.
        if (refusedWith(error, "bad_token", "banned") && !WITH_SECRET.includes(type)) this.reconnect();
        if (!outcomeUnknown(error)) throw error;
        if (!REQUESTS[type].repeatable)
          throw new Refusal("unavailable", "The server did not answer, so this may or may not have been done.");
        await sleep(300);
      }
    }
  }

  /** @param {keyof Wire.Requests} type @param {Wire.Fields<keyof Wire.Requests>} fields */
  #exchange(type, fields) {
    return /** @type {Transport} */ (this.#transport).ask(type, fields, () => {
      if (REQUESTS[type].takesSeat || type === "watch") this.seated = REQUESTS[type].takesSeat;
    });
  }

  /** It is saved at once. @param {string} move @param {(send: () => void) => void} when to send it */
  play(move, when = (send) => send()) {
    if (!this.game) throw new Refusal("wrong_phase", "You have no run to play just now.");
    this.run?.play(move);
    this.keepUnsent();
    when(() => this.#notify(null));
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
    this.keepUnsent();
    while (run && this.online && run.sent < Math.min(run.pending.length, MOST_IN_FLIGHT)) {
      this.#transport?.send("move", { race: run.race, seq: run.seq + run.sent + 1, move: run.pending[run.sent] });
      run.sent += 1;
    }
    for (const listener of [...this.listeners]) listener(message);
    this.#followOverview();
    if (this.online) this.#relocation.tryOnce();
  }

  /** A private server tells a visitor nothing. */
  async #followOverview() {
    const transport = this.#transport;
    const isWanted = this.followsOverview && this.online && (this.welcome || !this.server?.private);
    if (!isWanted || !transport || transport === this.#overviewOn) return;
    this.#overviewOn = transport;
    await sleep(OWN_REQUEST_MS); // the page's own goes first
    while (transport.alive) {
      try {
        await transport.ask("overview", { follow: true });
        return;
      } catch (error) {
        if (!(error instanceof Lost || error instanceof Refusal)) throw error;
        if (refusedWith(error, "bad_token", "banned")) this.reconnect(); // too soon for a `shut_out`
        if (isFinal(error)) return;
        await sleep(OVERVIEW_RETRY_MS);
      }
    }
  }

  /** @param {Wire.Message} message */
  #onMessage(message) {
    // Nobody is taken for a visitor until the cookie has been tried.
    if (message.type === "visit" && message.remembered && !this.#running) return;
    if (message.type === "chat" && this.hasHeard(message)) return; // each new socket is sent the room's chat
    this.hear(message);
    if (message.type === "welcome")
      [this.#identity, this.#overviewOn] = [{ token: message.token, player: message.player.id }, null];
    if (message.type === "shut_out") this.reconnect();
    if (message.type === "refused") {
      if (!this.run?.answers(message)) return; // it was behind one that is already rolled back
      if (SETTLED_BY_RETURNING.includes(message.code)) this.reconnect();
      else this.takeBack(message);
    }
    this.#notify(message);
  }

  async #connect() {
    for (let attempt = 0; ; attempt += 1) {
      // A frozen node accepts and never answers, so the first tries are given up quickly.
      const usualMs = Math.min(LONGEST_OPENING_MS, (400 + 2 * this.#openingMs) * 1.4 ** attempt);
      // After a failure the hint would lead to the same node again.
      const hint = attempt === 0 ? (this.room?.room ?? this.expectedRoom) : null;
      const patienceMs = hint && !this.#running ? FIRST_OPENING_MS : usualMs;
      const transport = this.#open(patienceMs, hint, (message) => this.#onMessage(message));
      this.#opening = transport;
      try {
        await transport.opened;
        this.#openingMs = transport.openingMs ?? this.#openingMs;
        if (transport.alive) this.notice = null; // it comes again if it still stands
        await this.#greet(transport);
        await this.#returnToRoom(transport);
        await this.#returnToTournament(transport);
        await this.#returnToQueue(transport);
        [this.#transport, this.online, this.isAway] = [transport, true, false];
        this.#notify(null);
        return;
      } catch (error) {
        transport.drop();
        if (!this.#worthAnotherTry(error)) throw error;
        if (!this.isAway) this.#noteAway();
        await sleep(Math.min(1000, 100 * 1.5 ** attempt) * (0.5 + Math.random() / 2));
        // Not sooner: behind a proxy that takes its nodes in turn, the poll could always get the healthy one.
        if (transport.wasRefused || attempt >= QUICK_TRIES) await serverAnswers();
      }
    }
  }

  #noteAway() {
    [this.online, this.isAway] = [false, true];
    this.#notify(null);
  }

  /** @param {number} patienceMs @param {string | null} hint @param {(message: Wire.Message) => void} hear */
  #open(patienceMs, hint, hear) {
    return new Transport(hear, () => Boolean(this.run?.pending.length), patienceMs, hint);
  }

  /** @param {Transport} transport */
  async #greet(transport) {
    if (this.#identity) await transport.ask("hello", this.#greeting(this.#identity));
    else await this.#comeAsVisitor(transport);
  }

  /** @param {Transport} transport */
  async #comeAsVisitor(transport) {
    const visit = await transport.ask("visit", { protocol: PROTOCOL, revision: REVISION, language });
    if (!visit.remembered || this.#running) return;
    try {
      await transport.ask("hello", this.#greeting({}));
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.refusedCookie = visit.token ? { token: visit.token, refusal: error } : null;
      this.#onMessage({ ...visit, remembered: false });
    }
  }

  /** A newcomer is told of any refusal. A player who was in gives up only when shut out for good.
   * @param {unknown} error */
  #worthAnotherTry(error) {
    if (outcomeUnknown(error)) return true;
    const shutOut = refusedWith(error, "bad_token", "banned", "deleted", "bad_protocol");
    return this.#running && error instanceof Refusal && !shutOut;
  }

  /** @param {Transport} transport */
  async #returnToRoom(transport) {
    if (this.run) this.run.sent = this.run.pending.length; // nothing goes out before the new board is in
    if (!this.room || this.unseated) return;
    const { room } = this.room;
    try {
      await this.#askForRoom(transport, room);
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.#onMessage({ type: "unseated", room, reason: UNSEATED_BY[error.code] ?? "closed" });
    }
  }

  /** @param {Transport} transport @param {string} room */
  #askForRoom(transport, room) {
    const resume = this.#running; // a page that has just started takes its seat from any other window
    return this.seated ? transport.ask("join", { room, resume }) : transport.ask("watch", { room });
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

  /** A place there ends with its connection. @param {Transport} transport */
  async #returnToQueue(transport) {
    const leftMs = this.remaining("queued");
    if (this.queued && this.#quick) await transport.ask("quick", { ...this.#quick, wait: leftMs && leftMs / 1000 });
  }

  /** @param {Transport} transport @param {Wire.Message[]} unheard */
  #listenTo(transport, unheard) {
    this.#transport = transport;
    transport.hear = (message) => this.#onMessage(message);
    for (const message of unheard) this.#onMessage(message);
  }

  async #stayConnected() {
    while (this.#running) {
      const transport = this.#transport;
      await transport?.lost;
      if (this.#relocation.isChangingSockets) await this.until(() => !this.#relocation.isChangingSockets);
      if (transport !== this.#transport) continue;
      this.#noteAway();
      await sleep(100);
      await this.#connect().catch((/** @type {Error} */ error) => {
        [this.failure, this.#running] = [error, false];
        this.#notify(null);
      });
    }
  }
}
