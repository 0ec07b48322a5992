// One WebSocket, from its opening to its loss.
import { REQUESTS } from "../generated/protocol.js";
import { Refusal, ServerError } from "../refusal.js";
import { sleep } from "../timing.js";
import { patched } from "./patching.js";
import { parseFrame, readMessage } from "./reading.js";

const OVERDUE_MS = 1000;
const PONG_MS = 1500;
const IDLE_MS = 10000;

/** @typedef {{replies: string[], resolve: (reply: Wire.Message) => void, reject: (error: Error) => void}} Asker */

export class Lost extends Error {}

const unreadable = () => new Refusal("unreadable", "The server's reply could not be read. Reload the page.");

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
    const frame = parseFrame(text);
    // With no `ref` to go by, it may have been the reply to any request.
    if (!frame) return this.#failAll(unreadable());
    let message = readMessage(frame);
    if (message?.type === "tournament") {
      const whole = patched(this.#tournament, message);
      if (!whole) return this.send("tournament_watch", { tournament: message.tournament });
      message = this.#tournament = whole;
    }
    const asker = this.#asked.get(frame.ref);
    this.#asked.delete(frame.ref);
    if (message?.type === "error") asker?.reject(new ServerError(message));
    else if (message && asker?.replies.includes(message.type)) asker.resolve(message);
    else asker?.reject(unreadable());

    if (message) this.hear(message);
    // Only a fresh board can tell what became of that move.
    else if (REQUESTS.move.replies.includes(String(frame.type))) this.drop();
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
        replies: REQUESTS[type].replies,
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

  /** @param {Error} error */
  #failAll(error) {
    for (const { reject } of this.#asked.values()) reject(error);
    this.#asked.clear();
  }

  drop() {
    this.alive = false;
    clearInterval(this.#watch);
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#failAll(new Lost());
    this.#onLost();
  }
}
