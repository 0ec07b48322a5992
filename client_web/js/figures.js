// Numbers as people read them.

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
