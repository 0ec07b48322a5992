// Who the player is: nobody yet, or this browser's own player, who may have come by a personal invitation.
import { randomText } from "../net/connection.js";
import { clearCookie, setCookie } from "../net/cookie.js";
import { Refusal, refusedWith, unlessRefusal } from "../refusal.js";
import {
  forget,
  keysStarting,
  onChangeElsewhere,
  recall,
  recallInTab,
  recallJson,
  remember,
  rememberInTab,
  rememberJson,
} from "../storage.js";
import { tell } from "./notices.js";
import { cleanCode, onNavigation, route } from "./router.js";
import { net, redraw } from "./state.js";

/** @typedef {{id: string, name: string, token: string}} Known */

const MOST_SET_ASIDE = 10;
const MOST_SEATS = 20;
/** Tokens that the server has refused. @type {Set<string>} */
const refused = new Set();
/** Of this browser's own player, if they were not let in. @type {{name: string, ban: string} | null} */
let shutOut = null;
/** The token that the cookie has been given on this visit. @type {string | null} */
let inCookie = null;

/** Saved before the hello, so that a lost welcome does not cost the name. */
function nonce() {
  const saved = recall("nonce") ?? randomText();
  remember("nonce", saved);
  return saved;
}

/** Who sat down in each room from this browser, latest first. @returns {{room: string, token: string}[]} */
const seatsTaken = () => recallJson("seats taken") ?? [];

/** Whoever has the seat in a room, and this browser's own player elsewhere. */
function tokenForAddress() {
  const { page, id, secret } = route();
  const code = cleanCode(id);
  const choices = [
    page === "t" && secret && recall(`invitation ${secret}`),
    // The first release kept a roster's player beside the browser's own.
    page === "t" && !recall(`organises ${code}`) && recall(`entry ${code}`),
    page === "r" && seatsTaken().find(({ room }) => room === code)?.token,
    ["v", "w", "practice", "learn"].includes(page) && net.welcome?.token,
    recall("token"),
    net.welcome?.token,
  ];
  return choices.find((token) => token && !refused.has(token)) || null;
}

/** Chosen at each navigation, so that what another tab does cannot take this one's page away. @type {string | null} */
let wanted = null;

/** Whether the connection is who the address calls for, so that its page may load. */
export const isSettled = () => net.server !== null && (!wanted || wanted === net.welcome?.token);

let settling = false;

async function settle() {
  const { page, id } = route();
  net.expectedRoom = ["r", "w"].includes(page) ? cleanCode(id) : null;
  wanted = tokenForAddress();
  if (settling) return;
  settling = true;
  try {
    while (!isSettled()) await becomeWanted();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    net.failure = error;
  }
  settling = false;
  keepCookie();
  redraw();
}

async function becomeWanted() {
  const token = wanted;
  if (!token) return comeByCookie();
  try {
    await net.signIn({ token });
  } catch (error) {
    if (!refusedWith(error, "bad_token", "banned")) throw error;
    refused.add(token);
    wanted = tokenForAddress();
    if (token === recall("token")) noteShutOut(error);
  }
}

async function comeByCookie() {
  await net.visit();
  if (net.welcome) {
    makeOwn(net.welcome);
    wanted = net.welcome.token;
  } else if (net.cookieRefusal?.code === "banned") noteShutOut(net.cookieRefusal);
  else if (net.cookieRefusal?.code === "bad_token") clearCookie();
}

/** Renewed at each visit. A failure is made good at the next navigation. */
async function keepCookie() {
  const token = recall("token");
  if (!token || token === inCookie || refused.has(token)) return;
  inCookie = token;
  if (!(await setCookie(token))) inCookie = null;
}

/** @param {Refusal} refusal */
function noteShutOut({ code, message }) {
  shutOut = { name: recallJson("player")?.name ?? "", ban: code === "banned" ? message : "" };
}

/** A ban is told at each visit, and a sign-out until it has been read. */
export const unreadShutOut = () => (shutOut && (shutOut.ban || !recall("sign-out read")) ? shutOut : null);

export function noteShutOutRead() {
  if (!shutOut?.ban) remember("sign-out read", "yes");
  shutOut = null;
  redraw();
}

/** Identities that another has replaced in this browser. @returns {Known[]} */
export const setAside = () => recallJson("identities") ?? [];

/** This browser's own player, whoever the connection is just now. @returns {Known | null} */
export function ownPlayer() {
  const known = recallJson("player");
  return known?.token === recall("token") && !refused.has(known?.token) ? known : null;
}

/** @param {Wire.Message | null} message */
function noteWhoIsWhere(message) {
  const { welcome } = net;
  if (!welcome || !message) return;
  const { token, player } = welcome;
  if (["welcome", "account"].includes(message.type) && token === recall("token"))
    rememberJson("player", { ...player, token });
  if (message.type !== "left" && !(message.type === "room" && net.seated)) return;
  const others = seatsTaken().filter(({ room }) => room !== message.room);
  const own = message.type === "room" ? [{ room: message.room, token }] : [];
  rememberJson("seats taken", [...own, ...others].slice(0, MOST_SEATS));
}

/** @param {Wire.Welcome} welcome */
function makeOwn({ token, player }) {
  const before = shutOut?.ban ? recallJson("player") : ownPlayer(); // a ban may be lifted
  if (before?.id === player.id) replaceToken(before.token, token);
  const others = [...(before ? [before] : []), ...setAside()].filter(({ id }) => id !== player.id);
  rememberJson("identities", others.slice(0, MOST_SET_ASIDE));
  remember("token", token);
  rememberJson("player", { ...player, token });
  shutOut = null;
  forget("sign-out read");
  keepCookie();
}

/** Wherever an address calls for it. @param {string} old @param {string | null} token null to forget it */
function replaceToken(old, token) {
  const seats = seatsTaken().map((seat) => (seat.token === old ? { ...seat, token } : seat));
  rememberJson(
    "seats taken",
    seats.filter((seat) => seat.token),
  );
  for (const key of [...keysStarting("invitation "), ...keysStarting("entry ")].filter((key) => recall(key) === old))
    if (token) remember(key, token);
    else forget(key);
}

/** Where this tab sat when another got a fresh token. @type {string | undefined} */
let heldRoom;

/** Another tab has signed in or out, renamed the player, or got a fresh token. */
async function followOtherTab() {
  const [own, { welcome }] = [ownPlayer(), net];
  if (!welcome) return settle();
  if (!recall("token")) return location.reload();
  if (own?.id !== net.id && route().page === "account") return settle(); // which acts on the browser's own player
  if (own?.id !== net.id || (own.token === welcome.token && own.name === welcome.player.name)) return;
  if (own.token !== welcome.token) heldRoom = net.seated && !net.unseated ? net.room?.room : undefined;
  net.returnWith(own.token);
  await signInAs({ token: own.token }).catch(unlessRefusal);
}

/** The server frees the seats of every connection but the one that signs the others out, and stops their news. */
function takeSeatBack() {
  if (heldRoom && heldRoom === net.room?.room) net.request("join", { room: heldRoom }).catch(unlessRefusal);
  heldRoom = undefined;
  if (net.tournament) net.request("tournament_watch", { tournament: net.tournament.tournament }).catch(unlessRefusal);
}

/** A seat is also lost by being shut out, which only a request can tell. @param {Wire.Message | null} message */
function checkWhenUnseated(message) {
  if (message?.type !== "unseated" || !net.welcome || !["replaced", "banned"].includes(message.reason)) return;
  const [{ room }, { seated }] = [message, net];
  net.request("account").catch((error) => {
    unlessRefusal(error);
    // A busy tab can hear this before it hears of the fresh token that another tab has saved.
    if (refusedWith(error, "bad_token")) net.request(seated ? "join" : "watch", { room }).catch(unlessRefusal);
  });
}

/** The page begins again as a visitor's, which says what has happened. */
function reloadIfShutOut() {
  if (!refusedWith(net.failure, "bad_token", "banned")) return;
  net.listeners.delete(reloadIfShutOut);
  location.reload();
}

export function startIdentity() {
  net.listeners.add(noteWhoIsWhere);
  onNavigation.add(settle);
  net.listeners.add(reloadIfShutOut);
  net.listeners.add(checkWhenUnseated);
  onChangeElsewhere("player", followOtherTab);
  onChangeElsewhere("others signed out", takeSeatBack);
  tell(recallInTab("farewell") ?? "");
  rememberInTab("farewell", null);
  settle();
}

/** The one that it replaces is set aside, and never lost.
 * @param {import("../net/connection.js").Identity} identity @param {AbortSignal} [signal] */
export async function becomeOwnPlayer(identity, signal) {
  makeOwn(await signInAs(identity, signal));
  redraw();
}

/** @param {import("../net/connection.js").Identity} identity @param {AbortSignal} [signal] */
async function signInAs(identity, signal) {
  const before = wanted;
  wanted = null; // the page stays while the connection changes hands
  try {
    const welcome = await net.signIn({ nonce: nonce(), ...identity }, signal);
    wanted = welcome.token;
    return welcome;
  } finally {
    wanted ??= before;
  }
}

/** Somebody may hold a copy of this browser's token, so a fresh one is saved first.
 * @param {Ask} ask @param {AbortSignal} signal */
export async function signOthersOut(ask, signal) {
  await becomeOwnPlayer({ code: (await ask("link")).code }, signal);
  await ask("sign_out_others");
  remember("others signed out", randomText());
}

/** The cookie goes first, or it would sign the player in again. */
export async function signOutHere() {
  if (!(await clearCookie())) throw new Refusal("unreachable", "The server did not answer. You are still signed in.");
  await forgetOwnPlayer("");
}

/** @param {string} farewell for the page that follows */
export async function forgetOwnPlayer(farewell) {
  net.listeners.delete(noteWhoIsWhere);
  net.listeners.delete(reloadIfShutOut);
  replaceToken(net.welcome?.token ?? "", null);
  for (const key of ["token", "nonce", "player", `awaited ${net.id}`, ...keysStarting(`unsent ${net.id} `)])
    forget(key);
  rememberInTab("farewell", farewell);
  rememberInTab("waiting", null);
  await clearCookie();
  location.replace("/");
}

/** @param {string} secret */
export const isSpentHere = (secret) => {
  const token = recall(`invitation ${secret}`);
  return token !== null && !refused.has(token);
};

/** The entry's own identity becomes this browser's.
 * @param {string} tournament @param {string} secret @param {AbortSignal} [signal] */
export async function acceptInvitation(tournament, secret, signal) {
  await becomeOwnPlayer({ code: secret }, signal);
  noteAccepted(tournament, secret);
}

/** So that the link opens again here. @param {string} tournament @param {string} secret */
export function noteAccepted(tournament, secret) {
  remember(`invitation ${secret}`, net.welcome?.token ?? "");
  forget(`entry ${tournament}`);
}
