// What is done with a token outside the connection: keeping it in the cookie, and voiding it.

import { Refusal, refusedWith } from "../basics/refusal.js";
import { sleep } from "../basics/timing.js";
import { PROTOCOL } from "../generated/protocol.js";
import { serverAnswers } from "./health.js";
import { Lost, Transport } from "./transport.js";

const ANSWER_MS = 10000;
/** In turn, so that the last one asked for is the one that stays. */
let latest = Promise.resolve(true);

/** @param {string} token */
async function send(token) {
  const options = { headers: { Authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(ANSWER_MS) };
  const reply = await fetch("/cookie", { ...options, cache: "no-store" }).catch(() => null);
  return Boolean(reply?.ok);
}

/** The cookie outlasts this browser's storage. Only the server can set it, or read it. Says whether it was done.
 * @param {string} token */
export function setCookie(token) {
  latest = latest.then(() => send(token));
  return latest;
}

export const clearCookie = () => setCookie("none");

const OPENING_MS = 5000;
const RETRY_MS = 1000;

/** On a socket of its own, so that the page is never that player again. It waits for a server that is away.
 * @param {string} token */
export async function voidToken(token) {
  while (!(await isAnswered(token))) {
    await sleep(RETRY_MS);
    await serverAnswers();
  }
}

/** A token that is refused signs nobody in, so that is an answer too. @param {string} token */
async function isAnswered(token) {
  const nothing = () => false;
  const transport = new Transport(nothing, nothing, OPENING_MS, null);
  try {
    await transport.opened;
    await transport.ask("hello", { protocol: PROTOCOL, token });
    await transport.ask("sign_out", {});
    return true;
  } catch (error) {
    if (error instanceof Lost || refusedWith(error, "unavailable", "limit")) return false;
    if (error instanceof Refusal) return true;
    throw error;
  } finally {
    transport.drop();
  }
}
