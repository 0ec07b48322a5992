// One WebSocket, from its opening to its loss.
import { Refusal } from "../refusal.js";

const OVERDUE_MS = 1000;
const IDLE_MS = 10000;

export class Lost extends Error {}

export class Transport {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  /** @type {Map<string, {resolve: (frame: Frame) => void, reject: (error: Error) => void}>} */
  #asked = new Map();
  #refs = 0;
  #heardAt = performance.now();
  /** @type {number | null} */
  #pingedAt = performance.now();
  #waited = false;
  #watch = 0;
  #onLost = () => {};
  alive = true;

  /** @param {(frame: Frame) => void} hear @param {() => boolean} awaitsAck @param {number} patienceMs */
  constructor(hear, awaitsAck, patienceMs) {
    this.lost = new Promise((resolve) => {
      this.#onLost = () => resolve(null);
    });
    this.opened = Promise.race([new Promise((resolve) => this.#socket.addEventListener("open", resolve)), this.lost]);
    this.#socket.onclose = () => this.drop();
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      [this.#heardAt, this.#pingedAt] = [performance.now(), null];
      hear(frame);
      const asker = this.#asked.get(frame.ref);
      this.#asked.delete(frame.ref);
      if (frame.type !== "error") asker?.resolve(frame);
      else asker?.reject(Object.assign(new Refusal(frame.code, "{message}", frame), { suggestion: frame.suggestion }));
    };
    this.#watch = setInterval(() => this.#check(awaitsAck(), patienceMs), 500);
  }

  /** A dead line can look open for minutes. When an answer is overdue, a ping tells.
   * @param {boolean} awaitsAck @param {number} patienceMs */
  #check(awaitsAck, patienceMs) {
    const [now, waiting] = [performance.now(), awaitsAck || this.#asked.size > 0];
    if (this.#pingedAt !== null && now - this.#pingedAt > patienceMs) this.drop();
    else if (this.#pingedAt === null && now - this.#heardAt > (waiting && this.#waited ? OVERDUE_MS : IDLE_MS)) {
      this.#pingedAt = now;
      this.send({ type: "ping" });
    }
    this.#waited = waiting;
  }

  /** @param {Frame} frame */
  send(frame) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** @param {Frame} frame @returns {Promise<Frame>} */
  ask(frame) {
    return new Promise((resolve, reject) => {
      if (!this.alive) return reject(new Lost());
      const ref = String(++this.#refs);
      this.#asked.set(ref, { resolve, reject });
      this.send({ ...frame, ref });
    });
  }

  drop() {
    this.alive = false;
    clearInterval(this.#watch);
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#asked.values()) reject(new Lost());
    this.#onLost();
  }
}
