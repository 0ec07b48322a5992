// What the page knows, folded from the server's messages.
import { withHome } from "../game/places.js";
import { canMove, homeOf } from "../game/rules.js";
import { Keeper } from "./keeper.js";
import { Run } from "./run.js";

const CHAT_KEPT = 100;

const TIMED = /** @type {const} */ (["room", "tournament", "queued", "notice"]);
/** @typedef {(typeof TIMED)[number]} Timed */

export class ClientState {
  /** @type {Wire.Welcome | null} */ welcome = null;
  /** @type {Wire.Welcome | Wire.Visit | null} */ server = null;
  /** Once it has been asked for. @type {Wire.Account | null} */ account = null;
  /** The latest, whether asked for or pushed. @type {Wire.Overview | null} */ overview = null;
  /** The operator's. @type {Wire.Notice | null} */ notice = null;
  /** @type {Wire.Room | null} */ room = null;
  /** @type {Wire.Result | null} */ result = null;
  /** @type {Wire.Tournament | null} */ tournament = null;
  /** @type {Wire.UnseatReason | null} */ unseated = null;
  /** Of the room, and of club nights. @type {Wire.Chat[]} */ #lines = [];
  /** @type {Run | null} */ run = null;
  /** @type {Wire.Peek | null} */ peek = null;
  /** While the player waits in the queue of Race now. @type {Wire.Queued | null} */ queued = null;
  /** Unlike `result`, it outlasts a rematch. @type {Wire.Result | null} */ lastResult = null;
  /** Moves that were made here and never counted.
   * @type {{race: string, count: number, why: "late" | "overtaken" | "refused"} | null} */
  missed = null;
  keeper = new Keeper();
  /** As opposed to watching. */
  seated = false;
  #heardAt = { room: 0, tournament: 0, queued: 0, notice: 0 };
  /** @type {number | null} */
  #stoppedAt = null;
  /** How far the player had got when the server said that time was up. */
  #overtime = { race: "", moves: 0 };
  #kept = "";

  get id() {
    return this.welcome?.player.id ?? "";
  }

  get me() {
    return this.room?.players.find((row) => row.id === this.id);
  }

  /** Whether the room is a round of the club night that is followed, and so shares its chat. */
  get isAtClubNight() {
    return Boolean(this.tournament?.options.drop_in) && this.room?.tournament === this.tournament?.tournament;
  }

  get chat() {
    return this.isAtClubNight ? this.eventChat : this.#lines.filter(({ tournament }) => !tournament);
  }

  get eventChat() {
    return this.#lines.filter(({ room }) => room === this.tournament?.chat);
  }

  /** The game, while a move may be made in it. */
  get game() {
    const open = this.room?.phase === "running" && !this.room.paused && !this.unseated && this.me?.state === "playing";
    const game = open && this.seated ? this.run?.game : null;
    return game && (game.rules.face_down || this.run?.pending.length || canMove(game)) ? game : null;
  }

  /** Only a monotonic clock takes part. @param {Timed} what */
  remaining(what) {
    const timed = this[what];
    if (!timed || timed.remaining_ms === null) return null;
    return Math.max(0, timed.remaining_ms - ("paused" in timed && timed.paused ? 0 : this.#ranFor(what)));
  }

  /** While it is not, every clock stands still. */
  get available() {
    return this.#stoppedAt === null;
  }

  set available(available) {
    for (const what of TIMED) this.#heardAt[what] = performance.now() - this.#ranFor(what);
    this.#stoppedAt = available ? null : performance.now();
  }

  /** @param {Timed} what */
  #ranFor(what) {
    return Math.max(0, (this.#stoppedAt ?? performance.now()) - this.#heardAt[what]);
  }

  /** @param {Wire.Chat} chat */
  hasHeard(chat) {
    return this.#lines.some(
      ({ room, number, text }) => room === chat.room && number === chat.number && text === chat.text,
    );
  }

  /** @param {Wire.Message} message */
  hear(message) {
    switch (message.type) {
      case "welcome":
        if (message.player.id !== this.id) this.#forgetPlaces();
        [this.welcome, this.server, this.available] = [message, message, true];
        break;
      case "visit":
        [this.server, this.available] = [message, true];
        break;
      case "signed_out":
        this.#forgetPlaces();
        [this.welcome, this.seated] = [null, false];
        break;
      case "account":
        this.account = message;
        if (this.welcome) Object.assign(this.welcome, { player: message.player, has_key: message.has_key });
        this.#lines = this.#lines.filter(({ player }) => !message.blocked.some(({ id }) => id === player.id));
        break;
      case "recovery":
        for (const told of [this.welcome, this.account]) if (told) told.has_key = true;
        break;
      case "overview":
        this.overview = message;
        break;
      case "notice":
        [this.notice, this.#heardAt.notice] = [message, performance.now()];
        break;
      case "peek":
        this.peek = message;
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
          this.room.you.near = message.near ?? this.room.you.near;
        }
        break;
      case "result":
        this.lastResult = message;
        this.countMissed(message);
        if (this.room?.race === message.race) {
          this.result = message;
          this.run?.rollBack();
        }
        break;
      case "ruling":
        if (this.lastResult?.race === message.result.race) this.lastResult = message.result;
        if (this.result?.race === message.result.race) this.result = message.result;
        break;
      case "chat":
        if (!this.hasHeard(message)) this.#addLine(message);
        break;
      case "chat_kept":
        this.#lines = this.#lines.filter(
          ({ room, number }) => room !== message.room || message.numbers.includes(number),
        );
        break;
      case "tournament":
        [this.tournament, this.#heardAt.tournament] = [message, performance.now()];
        break;
      case "queued":
        [this.queued, this.#heardAt.queued] = [message.mode ? message : null, performance.now()];
        break;
      case "unseated":
        this.unseated = message.reason;
        this.run?.rollBack();
        break;
      case "left":
        if (this.room?.room === message.room) [this.room, this.run, this.result] = [null, null, null];
        break;
      case "status":
        this.available = message.available;
        break;
    }
  }

  /** Saves what is unsent, if that has changed. A window that has lost the seat leaves it to the one that has it. */
  keepUnsent() {
    const { run } = this;
    const state = `${run?.race} ${run?.seq} ${run?.pending.length}`;
    if (!run || this.unseated || this.result || state === this.#kept) return;
    this.#kept = state;
    this.keeper.save(this.id, run.race, run.isKeptWhole ? null : run.unsent);
  }

  /** The server has refused the next move, and so all that are behind it. @param {Wire.Refused} refused */
  takeBack(refused) {
    const { run } = this;
    if (run && ["race_over", "run_over"].includes(refused.code))
      this.#overtime = { race: run.race, moves: run.seq + run.pending.length };
    else if (run) this.missed = { race: run.race, count: run.pending.length, why: "refused" };
    run?.rollBack();
  }

  /** @param {string} race */
  #unsentIn(race) {
    return (this.run?.race === race && this.run.unsent) || this.keeper.load(this.id, race);
  }

  /** Of a race that is over, the moves that it never got. @param {Wire.Result} result */
  countMissed({ race, standings }) {
    const unsent = this.#unsentIn(race);
    const made = Math.max(
      unsent ? unsent.seq + unsent.pending.length : 0,
      this.#overtime.race === race ? this.#overtime.moves : 0,
    );
    const counted = standings.find((row) => row.id === this.id)?.moves ?? made;
    if (made > counted) this.missed = { race, count: made - counted, why: "late" };
    else if (unsent && made < counted) this.missed = { race, count: unsent.pending.length, why: "overtaken" };
    this.keeper.save(this.id, race, null);
  }

  /** @param {Wire.Chat} line */
  #addLine(line) {
    const all = this.#lines.filter(({ room }) => room === line.room);
    // A number comes again only after a restore, which has undone the lines from there on.
    const undone = all.findIndex(({ number }) => number === line.number);
    const own = [...(undone < 0 ? all : all.slice(0, undone)).slice(-CHAT_KEPT), line];
    const others = this.#lines.filter(({ tournament }) => Boolean(tournament) !== Boolean(line.tournament));
    this.#lines = [...others, ...own.sort((a, b) => a.number - b.number)];
  }

  #forgetPlaces() {
    [this.room, this.run, this.result, this.lastResult] = [null, null, null, null];
    [this.tournament, this.unseated, this.missed, this.queued] = [null, null, null, null];
    [this.account, this.overview] = [null, null];
  }

  /** @param {Wire.Room} room */
  #enter(room) {
    if (this.room?.room !== room.room) this.#lines = this.#lines.filter(({ tournament }) => tournament);
    if (this.room?.race !== room.race) {
      if (room.last_result && room.last_result.race !== room.race) this.countMissed(room.last_result);
      [this.run, this.result, this.peek] = [null, null, null];
    }
    // Its table is stale, and must not be saved over the unsent moves before the new board takes them up.
    if (this.unseated) this.run = null;
    [this.room, this.unseated, this.#heardAt.room] = [room, null, performance.now()];
    this.#takeNames(room.players);
    if (this.queued && room.kind === "quick" && ["countdown", "racing"].includes(room.you.stage))
      [this.queued, this.seated] = [null, true];
  }

  /** Into what was heard before a player took another name. @param {Wire.Person[]} players */
  #takeNames(players) {
    const names = new Map(players.map(({ id, name }) => [id, name]));
    const standings = [this.result, this.lastResult].flatMap((result) => result?.standings ?? []);
    for (const person of [...this.#lines.map(({ player }) => player), ...standings])
      person.name = names.get(person.id) ?? person.name;
  }

  /** @param {Wire.Board} board */
  #takeBoard(board) {
    if (this.room?.race !== board.race) return;
    this.run = new Run(board, this.room.settings, this.#unsentIn(board.race));
    if (this.run.dropped) this.missed = { race: board.race, count: this.run.dropped, why: "overtaken" };
    this.#kept = "";
    [this.room.remaining_ms, this.#heardAt.room] = [board.remaining_ms, performance.now()];
  }

  /** A large room sends progress for its leaders alone, so the player's own row is kept here. @param {Wire.Ack} ack */
  #acknowledge(ack) {
    const { run, me } = this;
    if (!run?.answers(ack)) return;
    run.acknowledge(ack);
    const home = homeOf(run.confirmed);
    if (me) Object.assign(me, withHome(me, home), { home, moves: run.seq, state: ack.state });
  }
}
