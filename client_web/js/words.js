// The player's language and preferences, and figures as people read them.

/** @type {Record<string, string>} */
let catalogue = {};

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

export const language = recall("language") ?? (navigator.language.startsWith("ru") ? "ru" : "en");

export async function loadLanguage() {
  document.documentElement.lang = language;
  if (language === "ru") catalogue = await (await fetch("/ru.json")).json();
}

/** The English text is the key. @param {string} text @param {Record<string, unknown>} values */
export function t(text, values = {}) {
  return (catalogue[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

export class Refusal extends Error {
  /** @param {string} code @param {string} text @param {Record<string, unknown>} values */
  constructor(code, text, values = {}) {
    super(t(text, values));
    this.code = code;
  }
}

/** @param {number | null} ms */
export function clock(ms, tenths = false) {
  if (ms === null) return "–";
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
  const minutes = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

/** @param {number} points */
export function halves(points) {
  const fraction = ["", "¼", "½", "¾"][Math.round(points * 4) % 4];
  return `${points < 1 && fraction ? "" : Math.floor(points)}${fraction}`;
}
