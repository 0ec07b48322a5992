// What this browser keeps between visits.

const PREFIX = "crescent:";
/** Some browsers refuse storage; the page then works until it is closed. @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

/** @param {string} key */
export function forget(key) {
  fallback.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // It was only in the fallback.
  }
}

/** Null if there is none, or it is damaged. @param {string} key @returns {any} */
export function recallJson(key) {
  try {
    return JSON.parse(recall(key) || "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export const rememberJson = (key, value) => remember(key, JSON.stringify(value));

/** @param {string} start */
export function keysStarting(start) {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + start) ? [key.slice(PREFIX.length)] : [],
    );
  } catch {
    return [];
  }
}

/** @param {string} key @param {() => void} listener called when another tab changes it */
export function onChangeElsewhere(key, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());
}

/** For this tab alone, until it is closed. @param {string} key @param {string | null} value null to forget it */
export function rememberInTab(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, value);
  } catch {
    // Then it does not outlast a reload.
  }
}

/** @param {string} key */
export function recallInTab(key) {
  try {
    return sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}
