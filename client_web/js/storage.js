// What this browser keeps between visits.

/** Some browsers refuse storage; the page then works until it is closed. */
const fallback = new Map();

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return localStorage.getItem(`crescent:${key}`);
  } catch {
    return fallback.get(key) ?? null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`crescent:${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}
