// One WebSocket, from its opening to its loss.
import { refusedWith, ServerError } from "../basics/refusal.js";
import { sleep } from "../basics/timing.js";
import { patched } from "./patches.js";

const OVERDUE_MS = 1000;
const PONG_MS = 1500;
const IDLE_MS = 10000;

/** @typedef {{resolve: (reply: Wire.Message) => void, reject: (error: Error) => void}} Asker */

export class Lost extends Error {}
/** @param {unknown} error */
export const outcomeUnknown = (error) => error instanceof Lost || refusedWith(error, "unavailable");

export class Transport {
  #socket;
  /** The next may build on it. @type {Wire.Tournament | null} */
  #tournament = null;
  /** By `ref`. @type {Map<unknown, Asker>} */
  #asked = new Map();
  #refs = 0;
  #heardAt = performance.now();
  /** @type {number | null} */
  #pingedAt = null;
  #waited = false;
  #watch = 0;
  #onLost = () => {};
  hear;
  hint;
  /** The server keeps a player's own mutes with the socket. */
  hasMuted = false;
  alive = true;
  /** How long it took to open, which tells how slow the line is. Null until then. @type {number | null} */
  openingMs = null;
  /** Nothing was listening, as opposed to a node that accepts and never answers. */
  wasRefused = false;

  /** @param {(message: Wire.Message) => void} hear @param {() => boolean} awaitsAck @param {number} patienceMs to open
   * @param {string | null} hint a room's code, by which a proxy chooses the node */
  constructor(hear, awaitsAck, patienceMs, hint) {
    const query = hint ? `?${new URLSearchParams({ room: hint })}` : "";
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${query}`);
    const began = performance.now();
    const giveUp = setTimeout(() => this.drop(), patienceMs);
    this.hear = hear;
    this.hint = hint;
    this.lost = new Promise((resolve) => {
      this.#onLost = () => resolve(null);
    });
    this.#socket.onopen = () => {
      clearTimeout(giveUp);
      [this.openingMs, this.#heardAt] = [performance.now() - began, performance.now()];
      this.#watch = setInterval(() => this.#check(awaitsAck()), 250);
    };
    // After `onopen`, so that whoever waits for it finds `openingMs` set.
    this.opened = Promise.race([new Promise((resolve) => this.#socket.addEventListener("open", resolve)), this.lost]);
    this.#socket.onclose = () => {
      this.wasRefused = this.alive && this.openingMs === null;
      this.drop();
    };
    this.#socket.onmessage = (event) => this.#receive(String(event.data));
  }

  /** @param {string} text */
  #receive(text) {
    [this.#heardAt, this.#pingedAt] = [performance.now(), null];
    /** @type {Wire.Message & {ref?: string}} */
    const frame = JSON.parse(text);
    const message = frame.type === "tournament" ? this.#whole(frame) : frame;
    if (!message) return;
    const asker = this.#asked.get(frame.ref);
    this.#asked.delete(frame.ref);
    if (message.type === "error") asker?.reject(new ServerError(message));
    else asker?.resolve(message);
    this.hear(message);
  }

  /** Null if it builds on a frame that is not held. Then the whole is asked for. @param {Wire.Tournament} frame */
  #whole(frame) {
    const whole = patched(this.#tournament, frame);
    if (whole) this.#tournament = whole;
    else this.send("tournament_watch", { tournament: frame.tournament });
    return whole;
  }

  /** A dead socket can look open for minutes. When an answer is overdue, a ping tells. @param {boolean} awaitsAck */
  #check(awaitsAck) {
    const patienceMs = PONG_MS + (this.openingMs ?? 0);
    const [now, waiting] = [performance.now(), awaitsAck || this.#asked.size > 0];
    if (this.#pingedAt !== null && now - this.#pingedAt > patienceMs) this.drop();
    else if (this.#pingedAt === null && now - this.#heardAt > (waiting && this.#waited ? OVERDUE_MS : IDLE_MS)) {
      this.#pingedAt = now;
      this.send("ping", {});
    }
    this.#waited = waiting;
  }

  /** @template {keyof Wire.Requests} Type @param {Type} type @param {Wire.Fields<Type>} fields @param {string} [ref] */
  send(type, fields, ref) {
    this.hasMuted ||= type === "mute";
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ ...fields, type, ref }));
  }

  /** @template {keyof Wire.Requests} Type
   * @param {Type} type @param {Wire.Fields<Type>} fields
   * @param {() => void} [onReply] called before anybody hears the reply @returns {Promise<Wire.ReplyTo<Type>>} */
  ask(type, fields, onReply) {
    return new Promise((resolve, reject) => {
      if (!this.alive) return reject(new Lost());
      const ref = String(++this.#refs);
      this.#asked.set(ref, {
        resolve: (reply) => {
          onReply?.();
          resolve(/** @type {Wire.ReplyTo<Type>} */ (reply));
        },
        reject,
      });
      this.send(type, fields, ref);
    });
  }

  async untilAnswered() {
    while (this.#asked.size) await sleep(10);
  }

  drop() {
    this.alive = false;
    clearInterval(this.#watch);
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#asked.values()) reject(new Lost());
    this.#asked.clear();
    this.#onLost();
  }
}
