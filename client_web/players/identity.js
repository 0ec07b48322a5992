// Who this tab is. It finds, among the saved tokens, the one that its address calls for and the server accepts.

import { Refusal, refusedWith } from "../basics/refusal.js";
import { forget, onChangeElsewhere, recall, remember } from "../basics/storage.js";
import { randomText } from "../net/connection.js";
import { entryToken } from "../net/old_storage.js";
import { clearCookie, setCookie, voidToken } from "../net/tokens.js";
import { closeAllDialogs } from "../shell/dialogs.js";
import { cleanCode, go, onNavigation, route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";
import { allowNameless } from "./nameless.js";
import {
  beginSignOut,
  endSignOut,
  forgetPlayer,
  invitationToken,
  keepRefused,
  makeOwn,
  nonce,
  noteInvitation,
  noteName,
  noteSeat,
  ownPlayer,
  playerWith,
  seatToken,
  tokenToVoid,
  unknownTokens,
} from "./saved_players.js";

/** These go on as whoever the tab is already. */
const ANYBODYS_PAGES = ["v", "w", "practice", "learn", "puzzle"];

/** @param {unknown} error @returns {error is Refusal} */
const shutsOut = (error) => refusedWith(error, "bad_token", "banned", "deleted");

class Identity {
  /** - `starting`: nothing has been tried yet.
   * - `checking`: saved tokens are being tried, and pages wait.
   * - `switching`: the player has asked to be somebody else, and the page stays.
   * - `player`, `visitor`: the server has accepted a token, or none.
   * @type {"starting" | "checking" | "switching" | "player" | "visitor"} */
  state = "starting";
  /** By token. It is emptied when the server may have changed its mind. @type {Map<string, Refusal>} */
  #refusals = new Map();
  /** Ends with the `checking` state. */
  #checked = Promise.resolve();
  /** The token that the cookie has been given on this visit. @type {string | null} */
  #inCookie = null;
  #hasReadBan = false;

  start() {
    net.listeners.add((message) => this.#hear(message));
    onNavigation.add(() => this.#settle());
    onChangeElsewhere("player", () => this.#followOtherTab());
    // The server has freed the seats of every connection but the one that asked.
    onChangeElsewhere("others signed out", () => ownPlayer()?.id === net.id && this.#startOver());
    this.#settle();
  }

  /** Whether the page may load. */
  get isSettled() {
    return net.server !== null && this.state !== "starting" && this.state !== "checking";
  }

  /** This browser's own player, whoever the tab is just now, unless they were refused. */
  get own() {
    const own = ownPlayer();
    return own?.id && !this.#refusals.has(own.token) ? own : null;
  }

  get isShutOut() {
    return Boolean(recall("deleted")) || this.#refusals.has(ownPlayer()?.token ?? "");
  }

  /** Why the browser's own player was not let in. A ban is told at each visit, and the rest until it has been read.
   * @returns {{name: string, ban?: string, isDeleted?: boolean} | null} */
  get unreadShutOut() {
    const [own, deleted] = [ownPlayer(), recall("deleted")];
    if (deleted) return { name: deleted, isDeleted: true };
    const refusal = own && this.isSettled && this.#refusals.get(own.token);
    if (!refusal) return null;
    const ban = refusal.code === "banned" ? refusal.message : "";
    return (ban ? this.#hasReadBan : recall("sign-out read")) ? null : { name: own.name, ban };
  }

  noteShutOutRead() {
    if (this.unreadShutOut?.isDeleted) forget("deleted");
    else if (this.unreadShutOut?.ban) this.#hasReadBan = true;
    else remember("sign-out read", "yes");
    redraw();
  }

  /** What was kept of somebody who was signed out from elsewhere, in case a restore lets them in again. */
  async forgetShutOut() {
    const own = ownPlayer();
    await this.#dropCookie();
    if (own) forgetPlayer(own.token, own.id);
    redraw();
  }

  /** The one whom it replaces as the browser's own is kept.
   * @param {import("../net/connection.js").Credentials} credentials @param {AbortSignal} [signal] */
  async signIn(credentials, signal) {
    await this.#checked;
    this.state = "switching";
    allowNameless(Boolean(credentials.name));
    try {
      const welcome = await this.#greet({ nonce: nonce(), ...credentials }, signal);
      this.#makeOwn(welcome);
      return welcome;
    } finally {
      this.#rest();
      this.#settle();
    }
  }

  /** The entry's own identity becomes this browser's.
   * @param {string} tournament @param {string} secret @param {AbortSignal} [signal] */
  async acceptInvitation(tournament, secret, signal) {
    noteInvitation(tournament, secret, (await this.signIn({ code: secret }, signal)).token);
  }

  /** @param {string} secret of a personal link */
  hasAccepted(secret) {
    const token = invitationToken(secret);
    return token !== null && !this.#refusals.has(token);
  }

  /** Somebody may hold a copy of this browser's token, so a fresh one is saved first.
   * @param {Ask} ask @param {AbortSignal} signal */
  async signOthersOut(ask, signal) {
    await this.signIn({ code: (await ask("link")).code }, signal);
    await ask("sign_out_others");
    remember("others signed out", randomText());
  }

  /** It holds in this browser at once. The promise waits until the server has been told. */
  signOut() {
    if (net.welcome) beginSignOut(net.welcome);
    go("/");
    return this.#checked;
  }

  /** The best that the server has not refused. */
  #wantedToken() {
    const { page, id, secret } = route();
    const inOrder = [
      page === "t" && invitationToken(secret),
      page === "t" && entryToken(cleanCode(id)),
      page === "r" && seatToken(cleanCode(id)),
      ANYBODYS_PAGES.includes(page) && net.welcome?.token,
      ownPlayer()?.token,
      net.welcome?.token,
      ...unknownTokens().map(({ token }) => token),
    ];
    return inOrder.find((token) => token && !this.#refusals.has(token)) || null;
  }

  #isAsWanted() {
    const token = this.#wantedToken();
    return net.isStarted && !tokenToVoid() && (!token || token === net.welcome?.token);
  }

  /** Whatever is under way looks at the address again as it ends. */
  #settle() {
    const { page, id } = route();
    net.expectedRoom = ["r", "w"].includes(page) ? cleanCode(id) : null;
    if (this.state !== "checking" && this.state !== "switching") this.#checked = this.#check();
  }

  async #check() {
    this.state = "checking";
    try {
      while (!this.#isAsWanted()) await this.#takeStep();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      net.failure = error;
    }
    this.#rest();
  }

  #rest() {
    this.state = net.welcome ? "player" : "visitor";
    this.#renewCookie();
    redraw();
  }

  #takeStep() {
    const [signedOut, token] = [tokenToVoid(), this.#wantedToken()];
    if (signedOut) return this.#finishSignOut(signedOut);
    return token ? this.#tryToken(token) : this.#tryCookie();
  }

  /** @param {string} token */
  async #finishSignOut(token) {
    if (token === net.welcome?.token) net.becomeVisitor();
    await voidToken(token);
    await this.#dropCookie();
    endSignOut();
  }

  /** @param {string} token */
  async #tryToken(token) {
    try {
      const welcome = await this.#greet({ token });
      const isBack = !this.own && unknownTokens().some((kept) => kept.token === token);
      if (isBack) this.#makeOwn(welcome);
      else if (token === ownPlayer()?.token) forget("sign-out read");
    } catch (error) {
      if (!net.isStarted && net.welcome) net.becomeVisitor(); // a kept race had been put on the table
      if (!shutsOut(error)) throw error;
      // The connection's own failure is about the token that it had before.
      if (error !== net.failure) this.#refusals.set(token, error);
    }
  }

  /** A token goes with its player, so that the server can tell a deleted account from one that it does not know.
   * @param {import("../net/connection.js").Credentials} credentials @param {AbortSignal} [signal] */
  async #greet(credentials, signal) {
    const { token } = credentials;
    const player = token ? playerWith(token) : undefined;
    try {
      return await net.signIn({ ...credentials, player }, signal);
    } catch (error) {
      if (token && player && refusedWith(error, "deleted") && error !== net.failure)
        await this.#forgetDeleted(token, player);
      throw error;
    }
  }

  /** @param {string} token @param {string} player */
  async #forgetDeleted(token, player) {
    const own = ownPlayer();
    if (own?.token === token) {
      await this.#dropCookie(); // first, since other tabs try it as soon as the token has gone
      remember("deleted", own.name);
    }
    forgetPlayer(token, player);
  }

  /** With no cookie either, the tab is a visitor's. */
  async #tryCookie() {
    await net.visit();
    if (net.welcome) return this.#makeOwn(net.welcome);
    if (!net.refusedCookie) return;
    const { token, refusal } = net.refusedCookie;
    this.#refusals.set(token, refusal);
    keepRefused(token);
  }

  /** @param {Wire.Welcome} welcome */
  #makeOwn(welcome) {
    makeOwn(welcome, this.#refusals.get(ownPlayer()?.token ?? "")?.code === "bad_token");
    this.#refusals.delete(welcome.token);
    forget("deleted");
    forget("sign-out read");
  }

  async #dropCookie() {
    await clearCookie();
    this.#inCookie = null;
  }

  /** Once a visit. A failure is made good at the next navigation. */
  async #renewCookie() {
    const token = ownPlayer()?.token;
    if (!token || token === this.#inCookie) return;
    this.#inCookie = token;
    if (!(await setCookie(token))) this.#inCookie = null;
  }

  /** @param {Wire.Message | null} message */
  #hear(message) {
    const { welcome } = net;
    // A visitor has reconnected, perhaps to a server that has its data back.
    if (message?.type === "visit" && this.state === "visitor") this.#tryAllAgain();
    if (!welcome) return;
    // Not at once: whatever waits on the connection must fail first, and not be sent as somebody else.
    if (shutsOut(net.failure)) queueMicrotask(() => this.#startOver());
    if (message?.type === "welcome" || message?.type === "account") noteName(welcome);
    if (message?.type === "room" && net.seated) noteSeat(message.room, welcome.token);
    if (message?.type === "left") noteSeat(message.room, null);
  }

  #tryAllAgain() {
    this.#refusals.clear();
    this.#settle();
  }

  /** The page loads its things again, and unsent moves are in storage. */
  #startOver() {
    closeAllDialogs();
    net.becomeVisitor();
    this.#tryAllAgain();
  }

  /** It has signed in or out, or got a fresh token. A tab that is somebody else's keeps its page. */
  #followOtherTab() {
    const [own, { welcome }] = [ownPlayer(), net];
    if (!welcome) this.#tryAllAgain();
    else if (!own || (own.id === net.id && own.token !== welcome.token)) this.#startOver();
    else if (route().page === "account" && own.id !== net.id) this.#startOver(); // it acts on the browser's own player
  }
}

export const identity = new Identity();
