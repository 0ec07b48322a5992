// What a screen reader is told, where the eye needs no words.

const KEPT_MS = 20000; // or it would be found later, at the end of another page

/** A new element each time, so that the same words are read again. @param {string} text */
export function say(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("speech")?.replaceChildren(line);
  setTimeout(() => line.remove(), KEPT_MS);
}
