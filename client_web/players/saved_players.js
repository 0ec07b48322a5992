// The tokens that this browser keeps. One is forgotten only when its player signs out, or is deleted.

import { forget, keysStarting, recall, recallJson, remember, rememberJson } from "../basics/storage.js";
import { randomText } from "../net/connection.js";

/** @typedef {{id: string, name: string, token: string}} Known */

const MOST_SEATS = 20;
/** Each is tried at a visit that has no better, and the server counts it as a guess. */
const MOST_UNKNOWN = 10;

/** Saved before the hello, so that a lost welcome does not cost the name. */
export function nonce() {
  const saved = recall("nonce") ?? randomText();
  remember("nonce", saved);
  return saved;
}

/** The id and the name are empty until the server has accepted the token. @returns {Known | null} */
export function ownPlayer() {
  const [token, known] = [recall("token"), recallJson("player")];
  if (!token) return null;
  return known?.token === token ? known : { id: "", name: "", token };
}

/** Those whom another has replaced here, and who can be switched back to. @returns {Known[]} */
export const setAside = () => recallJson("identities") ?? [];

/** Those that the server did not know, the latest first. It may get its data back.
 * @returns {{id: string, token: string}[]} */
export const unknownTokens = () => recallJson("unknown tokens") ?? [];

const everyone = () => [ownPlayer() ?? [], setAside(), unknownTokens()].flat();

/** If this browser knows. @param {string} token */
export const playerWith = (token) => everyone().find((known) => known.token === token)?.id || undefined;

/** Each sign-in gives a new one. @param {string} player */
const tokensOf = (player) => everyone().flatMap(({ id, token }) => (id === player ? token : []));

/** @param {string} token @param {string} id */
function keepUnknown(token, id) {
  if (unknownTokens().some((kept) => kept.token === token)) return;
  rememberJson("unknown tokens", [{ id, token }, ...unknownTokens()].slice(0, MOST_UNKNOWN));
}

/** The cookie's, which a new name would write over. @param {string} token */
export function keepRefused(token) {
  const own = ownPlayer();
  if (!own) remember("token", token);
  else if (token !== own.token) keepUnknown(token, "");
}

/** @param {string} key of a list @param {(entry: Known) => boolean} isDropped */
function dropFrom(key, isDropped) {
  /** @type {Known[]} */
  const entries = recallJson(key) ?? [];
  const kept = entries.filter((entry) => !isDropped(entry));
  rememberJson(key, kept);
}

/** @param {Wire.Welcome} welcome @param {boolean} replacesUnknown the server did not know the player before */
export function makeOwn({ token, player }, replacesUnknown) {
  const before = ownPlayer();
  if (before && (replacesUnknown || !before.id)) keepUnknown(before.token, before.id);
  else if (before) rememberJson("identities", [before, ...setAside()]);
  for (const old of tokensOf(player.id)) replaceToken(old, token);
  dropFrom("identities", ({ id }) => id === player.id);
  dropFrom("unknown tokens", (kept) => kept.token === token);
  remember("token", token);
  rememberJson("player", { ...player, token });
}

/** @param {Wire.Welcome} welcome */
export function noteName({ token, player }) {
  if (token === recall("token")) return rememberJson("player", { ...player, token });
  const renamed = setAside().map((known) => (known.id === player.id ? { ...known, name: player.name } : known));
  rememberJson("identities", renamed);
}

/** Who sat down in each room from this browser, latest first. @returns {{room: string, token: string}[]} */
const seatsTaken = () => recallJson("seats taken") ?? [];

/** @param {string} room */
export const seatToken = (room) => seatsTaken().find((seat) => seat.room === room)?.token;

/** @param {string} room @param {string | null} token null for a seat that was given up */
export function noteSeat(room, token) {
  const others = seatsTaken().filter((seat) => seat.room !== room);
  rememberJson("seats taken", [...(token ? [{ room, token }] : []), ...others].slice(0, MOST_SEATS));
}

/** Of whoever accepted that personal link here. @param {string} secret */
export const invitationToken = (secret) => recall(`invitation ${secret}`);

/** So that the link opens again here. @param {string} tournament @param {string} secret @param {string} token */
export function noteInvitation(tournament, secret, token) {
  remember(`invitation ${secret}`, token);
  forget(`entry ${tournament}`);
}

/** Wherever an address calls for it. @param {string} old @param {string | null} token null to forget it */
function replaceToken(old, token) {
  for (const seat of seatsTaken()) if (seat.token === old) noteSeat(seat.room, token);
  for (const key of [...keysStarting("invitation "), ...keysStarting("entry ")].filter((key) => recall(key) === old))
    if (token) remember(key, token);
    else forget(key);
}

/** One that was signed out here, until the server has voided it. It signs nobody in. */
export const tokenToVoid = () => recall("token to void");

/** With all that was kept for them: whatever has their id in its key.
 * @param {string} token @param {string} player */
export function forgetPlayer(token, player) {
  const isTheirs = (/** @type {string} */ key) => key.split(" ").includes(player);
  for (const key of keysStarting("").filter(isTheirs)) forget(key);
  forget("seat");
  // The personal links that an earlier release kept do not say whose they are.
  if (token === recall("token") && !setAside().length) keysStarting("links:").forEach(forget);
  for (const old of [token, ...tokensOf(player)]) replaceToken(old, null);
  for (const list of ["identities", "unknown tokens"]) dropFrom(list, ({ id }) => id === player);
  if (token === recall("token")) for (const key of ["token", "nonce", "player", "puzzle"]) forget(key);
}

/** @param {Wire.Welcome} welcome */
export function beginSignOut({ token, player }) {
  remember("token to void", token);
  forgetPlayer(token, player.id);
}

export const endSignOut = () => forget("token to void");
