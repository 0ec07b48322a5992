// The cookie that outlasts this browser's storage. Only the server can set it, or read it.

const ANSWER_MS = 10000;
/** In turn, so that the last one asked for is the one that stays. */
let latest = Promise.resolve(true);

/** @param {string} token */
async function send(token) {
  const options = { headers: { Authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(ANSWER_MS) };
  const reply = await fetch("/cookie", { ...options, cache: "no-store" }).catch(() => null);
  return Boolean(reply?.ok);
}

/** Whether it was done. @param {string} token */
export function setCookie(token) {
  latest = latest.then(() => send(token));
  return latest;
}

export const clearCookie = () => setCookie("none");
