// Voiding a token, on a socket of its own, so that the page is never that player again.
import { PROTOCOL } from "../generated/protocol.js";
import { Refusal, refusedWith } from "../refusal.js";
import { sleep } from "../timing.js";
import { serverAnswers } from "./health.js";
import { Lost, Transport } from "./transport.js";

const OPENING_MS = 5000;
const RETRY_MS = 1000;

/** Waits for a server that is away. @param {string} token */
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
