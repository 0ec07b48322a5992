// The player's language. The catalogues are the server's and the terminal's too: see crescent_shared/language.py.
import { recall } from "./storage.js";
import { sleep } from "./timing.js";

/** @typedef {string | {[form: string]: Entry}} Entry a sentence, or its plural forms and the value that decides */

/** @type {Map<string, Entry>} */
let catalogue = new Map();

export const language = (recall("language") ?? navigator.language).startsWith("ru") ? "ru" : "en";

export async function loadLanguage() {
  document.documentElement.lang = language;
  for (;;) {
    try {
      /** @type {[string[], Entry[]]} */
      const [texts, entries] = await (await fetch(`/locale/${language}.json`)).json();
      catalogue = new Map(texts.map((text, index) => [text, entries[index]]));
      return;
    } catch {
      await sleep(1000); // the line dropped just as the page loaded
    }
  }
}

/** By the number as it is written, so "1.0" is a fraction. @param {unknown} number */
function pluralForm(number) {
  const decimals = String(number).split(".")[1] ?? "";
  return new Intl.PluralRules(language, { minimumFractionDigits: decimals.length }).select(Number(number));
}

/** The English text is the key. @param {string} text @param {Record<string, unknown>} values */
export function t(text, values = {}) {
  let entry = catalogue.get(text) ?? text;
  while (typeof entry !== "string") entry = entry[pluralForm(values[String(entry.plural)])];
  return entry.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
