// Waiting for the server without opening sockets. Firefox puts off each socket after a failed one, by up to a minute.

const POLL_MS = 600;
const ANSWER_MS = 3000;

/** Requests overlap, so that one which hangs on a dead line delays nothing. @returns {Promise<void>} */
export function serverAnswers() {
  return new Promise((resolve) => {
    const timer = setInterval(poll, POLL_MS);
    async function poll() {
      const options = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(ANSWER_MS) };
      const reply = await fetch("/healthz", options).catch(() => null);
      // A 503 is ours, and says that only the store is away. Other such errors are a proxy's, with no node behind it.
      if (!reply || (reply.status >= 500 && reply.status !== 503)) return;
      clearInterval(timer);
      resolve();
    }
    poll();
  });
}
