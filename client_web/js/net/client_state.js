// What the page knows, folded from the server's messages.
import { homeOf, legalMoves } from "../game/rules.js";
import { Refusal } from "../refusal.js";
import { Run } from "./run.js";

const CHAT_KEPT = 100;

export class ClientState {
  /** @type {Wire.Welcome | null} */ welcome = null;
  /** @type {Wire.Room | null} */ room = null;
  /** @type {Wire.Result | null} */ result = null;
  /** @type {Wire.Tournament | null} */ tournament = null;
  /** @type {string | null} */ unseated = null;
  /** @type {Wire.Chat[]} */ chat = [];
  /** @type {Run | null} */ run = null;
  /** Moves that had not been acknowledged when the page was reloaded. @type {import("./run.js").Earlier | null} */
  carried = null;
  available = true;
  #heardAt = { room: 0, tournament: 0 };

  get id() {
    return this.welcome?.player.id ?? "";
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

  /** @param {Wire.Message} message */
  hear(message) {
    switch (message.type) {
      case "welcome":
        [this.welcome, this.available] = [message, true];
        break;
      case "room":
        this.#enter(message);
        break;
      case "board":
        this.#takeBoard(message);
        break;
      case "ack":
        this.#acknowledge(message);
        break;
      case "progress":
        if (this.room?.race === message.race) {
          const rows = [...this.room.players, ...message.players];
          this.room.players = [...new Map(rows.map((row) => [row.id, row])).values()];
        }
        break;
      case "result":
        if (this.room?.race === message.race) {
          this.result = message;
          this.run?.rollBack();
        }
        break;
      case "chat":
        if (!this.chat.some((line) => line.number === message.number))
          this.chat = [...this.chat.slice(-CHAT_KEPT), message].sort((a, b) => a.number - b.number);
        break;
      case "tournament":
        [this.tournament, this.#heardAt.tournament] = [message, performance.now()];
        break;
      case "unseated":
        this.unseated = message.reason;
        this.run?.rollBack();
        break;
      case "left":
        [this.room, this.run, this.result] = [null, null, null];
        break;
      case "status":
        if (this.room) [this.room.remaining_ms, this.#heardAt.room] = [this.remaining("room"), performance.now()];
        this.available = message.available;
        break;
    }
  }

  /** @param {Wire.Room} room */
  #enter(room) {
    if (this.room?.room !== room.room) this.chat = [];
    if (this.room?.race !== room.race) [this.run, this.result] = [null, null];
    [this.room, this.unseated, this.#heardAt.room] = [room, null, performance.now()];
  }

  /** @param {Wire.Board} board */
  #takeBoard(board) {
    if (this.room?.race !== board.race) return;
    try {
      this.run = new Run(board, this.room.settings.rules, this.run ?? this.carried);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.run = null; // its moves follow a rule that this page lacks, so it can only be watched
    }
    [this.room.remaining_ms, this.#heardAt.room, this.carried] = [board.remaining_ms, performance.now(), null];
  }

  /** A large room sends progress for its leaders alone, so the player's own row is kept here. @param {Wire.Ack} ack */
  #acknowledge(ack) {
    const { run, me } = this;
    if (!run?.answers(ack)) return;
    run.acknowledge(ack);
    const home = homeOf(run.confirmed);
    if (me) Object.assign(me, { home, best: Math.max(me.best, home), moves: run.seq, state: ack.state });
  }
}
