// The practice on the table. The server plays it while it can be reached, and this browser keeps a copy.
// Without the server the copy is played here, and is handed back afterwards.

import { t } from "../../basics/language.js";
import { forget, recall, recallJson, rememberJson } from "../../basics/storage.js";
import { isWon, play } from "../../game/rules.js";
import { mayTakeNameless, NAMELESS } from "../../players/nameless.js";
import { announce } from "../../shell/notices.js";
import { net, redraw } from "../../shell/state.js";
import {
  changed,
  continues,
  copyOf,
  firstMoves,
  gameOf,
  isAhead,
  PLAYED_HERE,
  playedHere,
  withMove,
} from "./kept_game.js";
import { keepPlayed, owner } from "./played.js";

/** @typedef {import("./kept_game.js").KeptGame} KeptGame */

/** The room of the practice that this connection has the seat in. */
export const practiceRoom = () => (net.room?.kind === "practice" && net.seated && !net.unseated ? net.room : null);

/** @param {Wire.HeldSeat} seat */
export const isPracticeUnderWay = ({ kind, racing }) => kind === "practice" && racing;

class Practice {
  /** Whether the game is being played in this page, and not on the server. */
  isHere = false;
  /** One that has ended here, with its key among the played games. @type {{kept: KeptGame, key: string} | null} */
  ended = null;
  /** It changes when another game comes to the table. */
  deals = 0;
  /** How often the game has been taken over. */
  takeovers = 0;
  /** Storage has the copy, since other tabs play it too. This saves reading it and replaying it for each drawing.
   * @type {{text: string | null, kept: KeptGame | null, game: Game | null}} */
  #read = { text: null, kept: null, game: null };
  /** When the clock here last showed the saved time. Null while it stands still. @type {number | null} */
  #since = null;
  /** The race that the connection was in, and how many moves were sent.
   * @type {{race: string | undefined, count: number} | null} */
  #handedBack = null;
  #awaitsOverview = false;

  start() {
    net.listeners.add((message) => message && this.#hear(message));
    addEventListener("storage", () => this.isHere && redraw());
  }

  get kept() {
    const text = recall(`practice ${owner()}`);
    if (text !== this.#read.text) this.#read = { text, kept: recallJson(`practice ${owner()}`), game: null };
    return this.#read.kept;
  }

  get isAhead() {
    return isAhead(this.kept);
  }

  /** While a move may be made in it. */
  get game() {
    if (!this.isHere) return practiceRoom() && net.game;
    const { kept } = this;
    this.#read.game ??= kept && gameOf(kept);
    return this.#read.game;
  }

  get moveCount() {
    return this.isHere ? (this.kept?.played.moves.length ?? 0) : (net.run?.seq ?? 0) + (net.run?.pending.length ?? 0);
  }

  /** Its clock, in milliseconds. */
  get elapsed() {
    if (!this.isHere) return (net.room?.settings.time_limit ?? 0) * 1000 - (net.remaining("room") ?? 0);
    return (this.kept?.played.elapsed_ms ?? 0) + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /** @param {KeptGame | null} kept @param {Game | null} game after its moves, if that is at hand */
  #save(kept, game = null) {
    const key = `practice ${owner()}`;
    if (kept) rememberJson(key, kept);
    else forget(key);
    this.#read = { text: recall(key), kept, game };
  }

  /** @param {Partial<Wire.OfflineGame>} changes that leave its moves alone */
  #change(changes) {
    const { kept } = this;
    if (kept) this.#save(changed(kept, changes), this.#read.game);
  }

  /** @param {string} move @param {(send: () => void) => void} [when] */
  play(move, when) {
    const { kept, game, elapsed } = this;
    if (!kept || !game || (!this.isHere && kept.race !== net.run?.race)) return net.play(move, when);
    const after = play(game, move);
    this.#save(withMove(this.isHere ? playedHere(kept) : kept, move, elapsed), after);
    if (!this.isHere) return net.play(move, when);
    this.#since = performance.now();
    if (isWon(after)) this.finishHere();
  }

  noteHint() {
    if (this.kept && this.isHere) this.#save(playedHere(this.kept), this.#read.game);
    this.#change({ hinted: true });
  }

  /** Takes the game over from the server. @param {KeptGame | null} kept */
  playHere(kept = this.kept) {
    if (kept === this.kept) this.#saveClock();
    else this.#save(kept);
    if (this.kept && this.isAhead) this.#save(playedHere(this.kept));
    if (net.run?.isKeptWhole) net.run.rollBack(); // those moves go back with their times
    this.takeovers += 1;
    [this.isHere, this.ended, this.#since, this.#handedBack] = [true, null, performance.now(), null];
    if (this.game && isWon(this.game)) this.finishHere();
    redraw();
  }

  /** @param {KeptGame} another */
  replaceHere(another) {
    this.deals += 1;
    this.playHere(playedHere(another, this.kept));
  }

  /** The server has dealt another, at the player's wish. Its board follows. */
  giveUp() {
    this.#save(null);
    [this.isHere, this.ended] = [false, null];
    redraw();
  }

  #saveClock() {
    const { kept, elapsed } = this;
    if (!kept || !(this.isHere || kept.race === practiceRoom()?.race)) return;
    this.#change({ elapsed_ms: Math.max(Math.round(elapsed), kept.played.elapsed_ms) });
    this.#since &&= performance.now();
  }

  /** When the table goes out of view, or the game ends. */
  putAside() {
    this.#saveClock();
    const room = practiceRoom();
    if (room && !net.online) net.hear({ type: "left", room: room.room }); // or the connection would return to it
    [this.isHere, this.#since] = [false, null];
  }

  finishHere() {
    this.putAside();
    const { kept } = this;
    if (kept) this.ended = { kept, key: keepPlayed(playedHere(kept).played) };
    this.#save(null);
    redraw();
  }

  /** Up to this moment. */
  forServer() {
    this.#saveClock();
    this.#handedBack = { race: net.room?.race, count: this.moveCount };
    return /** @type {KeptGame} */ (this.kept).played;
  }

  /** @param {Wire.Message} message */
  #hear(message) {
    if (message.type === "welcome") {
      this.#awaitsOverview = true;
      if (mayTakeNameless()) this.takeFromNameless();
    }
    if (message.type === "overview") this.#forgetIfOver(message);
    if (net.room?.kind !== "practice" || !net.seated) return;
    const { kept } = this;
    if (message.type === "board") return this.#takeBoard(net.room, message);
    if (kept?.race !== net.room.race) {
      // A later game has ended, so another device has given this one up.
      if (kept && message.type === "result" && !this.isAhead && !this.isHere) this.#save(null);
      return;
    }
    if (message.type === "ack") this.#save({ ...kept, stored: message.seq }, this.#read.game);
    if (message.type === "refused" && net.online && !net.run?.pending.length) this.#save(firstMoves(kept, kept.stored));
    if (message.type !== "unseated" && message.type !== "result") return;
    const [isReplaced, count] = [net.unseated === "replaced", kept.played.moves.length - kept.stored];
    if (isReplaced && count > 0)
      announce(t("The game went on elsewhere, so {count} unsent moves were dropped.", { count }));
    this.#save(isReplaced ? firstMoves(kept, kept.stored) : null);
    this.isHere = false;
  }

  /** It was finished on another device. Only a connection's first overview is sure to be current.
   * @param {Wire.Overview} overview */
  #forgetIfOver({ rooms }) {
    const isOver = !rooms.some(isPracticeUnderWay);
    if (this.#awaitsOverview && isOver && !this.isAhead && !this.isHere && !practiceRoom()) this.#save(null);
    this.#awaitsOverview = false;
  }

  takeFromNameless() {
    /** @type {KeptGame | null} */
    const nameless = recallJson(`practice ${NAMELESS}`);
    forget(`practice ${NAMELESS}`);
    if (!nameless?.played.moves.length) return;
    // The player's own game goes on, and this one joins their history.
    if (this.kept?.played.moves.length || net.overview?.rooms.some(isPracticeUnderWay)) keepPlayed(nameless.played);
    else this.#save(nameless);
  }

  /** @param {Wire.Room} room @param {Wire.Board} board */
  #takeBoard(room, board) {
    const [{ kept }, handed] = [this, this.#handedBack];
    const copy = room.phase === "running" && net.game ? copyOf(room, board) : null;
    const isSameGame = kept && copy && continues(kept, copy);
    const isHandedBack = isSameGame && this.isHere && handed?.count === board.seq && handed.race !== board.race;
    const isOvertaken = // the server's has all of it, and has gone on elsewhere
      kept && copy && handed && !isSameGame && continues(copy, kept) && board.seq !== kept.played.replaces?.seq;
    if (this.ended || (kept?.stored === PLAYED_HERE && !isHandedBack && !isOvertaken)) return;
    const madeSince = isHandedBack ? kept.played.moves.slice(board.seq) : [];
    if (isHandedBack && board.practice?.displaced)
      announce(t("This game goes on. The one that the server had is now in your history."));
    if (!isHandedBack && (kept?.race !== board.race || kept.stored !== board.seq)) this.deals += 1;
    const unsent = [...(net.run?.pending ?? []), ...madeSince]; // the first are those that an earlier release kept
    this.#save(copy && unsent.reduce((so, move) => withMove(so, move, board.elapsed_ms), copy));
    [this.isHere, this.#handedBack] = [false, null];
    for (const move of madeSince) net.play(move);
  }
}

export const practice = new Practice();
