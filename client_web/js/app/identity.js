// Who the player is: nobody yet, this browser's own player, or an entrant who came by a personal invitation.
import { randomText } from "../net/connection.js";
import { Refusal, refusedWith } from "../refusal.js";
import { forget, recall, recallJson, remember, rememberJson } from "../storage.js";
import { cleanCode, route } from "./router.js";
import { net, redraw } from "./state.js";

/** @typedef {{id: string, name: string, token: string}} Known */

const MOST_SET_ASIDE = 10;
/** Tournaments whose personal invitation was accepted in this tab. @type {Set<string>} */
const accepted = new Set();
/** Tokens that the server has refused. @type {Set<string>} */
const refused = new Set();
/** Why this browser's own player was not let in. */
export const shutOut = { why: "" };

/** Saved before the hello, so that a lost welcome does not cost the name. */
function nonce() {
  const saved = recall("nonce") ?? randomText();
  remember("nonce", saved);
  return saved;
}

/** An entrant on their tournament's page, and this browser's own player elsewhere. */
function wantedToken() {
  const { page, id, secret } = route();
  const code = cleanCode(id);
  // An organiser who tried a player's link in this browser is still the organiser.
  const asEntrant = page === "t" && (accepted.has(code) || !recall(`organises ${code}`));
  const choices = [
    page === "t" && secret && recall(`invitation ${secret}`),
    asEntrant && recall(`entry ${code}`),
    recall("token"),
    net.welcome?.token,
  ];
  return choices.find((token) => token && !refused.has(token)) || null;
}

/** Whether the connection is who the address calls for, so that its page may load. */
export function isSettled() {
  const token = wantedToken();
  return net.server !== null && (!token || token === net.welcome?.token);
}

let settling = false;

/** Called at the start, and after each navigation. */
export async function settle() {
  if (settling) return;
  settling = true;
  try {
    while (!isSettled()) await becomeWanted();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    net.failure = error;
  }
  settling = false;
  redraw();
}

async function becomeWanted() {
  const token = wantedToken();
  if (!token) return net.visit();
  try {
    await net.signIn({ token });
  } catch (error) {
    if (!refusedWith(error, "bad_token", "banned")) throw error;
    refused.add(token);
    if (token === recall("token")) shutOut.why = error.message;
  }
}

/** Identities that another has replaced in this browser. @returns {Known[]} */
export const setAside = () => recallJson("identities") ?? [];

/** This browser's own player, if the connection is that one. @returns {Known | null} */
export function ownPlayer() {
  const { welcome } = net;
  return welcome && welcome.token === recall("token") ? { ...welcome.player, token: welcome.token } : null;
}

/** The one that it replaces is set aside, and never lost.
 * @param {import("../net/connection.js").Identity} identity @param {AbortSignal} [signal] */
export async function becomeOwnPlayer(identity, signal) {
  const before = ownPlayer();
  settling = true;
  try {
    const { token, player } = await net.signIn({ nonce: nonce(), ...identity }, signal);
    const others = [...(before ? [before] : []), ...setAside()].filter(({ id }) => id !== player.id);
    rememberJson("identities", others.slice(0, MOST_SET_ASIDE));
    remember("token", token);
    shutOut.why = "";
  } finally {
    settling = false;
    redraw();
  }
}

/** @param {string} secret */
export const isSpentHere = (secret) => {
  const token = recall(`invitation ${secret}`);
  return token !== null && !refused.has(token);
};

/** @param {string} tournament @param {string} secret @param {AbortSignal} [signal] */
export async function acceptInvitation(tournament, secret, signal) {
  if (!isSpentHere(secret)) {
    forget(`invitation ${secret}`);
    remember(`invitation ${secret}`, (await net.signIn({ nonce: nonce(), code: secret }, signal)).token);
  }
  remember(`entry ${tournament}`, recall(`invitation ${secret}`) ?? "");
  accepted.add(tournament);
}
