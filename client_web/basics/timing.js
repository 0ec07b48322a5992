// Waiting: for a while, or until the screen has been painted.

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Or soon anyway, since a tab that goes out of view paints nothing. @param {() => void} then */
export function afterPaint(then) {
  const frame = requestAnimationFrame(() => {
    clearTimeout(late);
    setTimeout(then);
  });
  const late = setTimeout(() => {
    cancelAnimationFrame(frame);
    then();
  }, 100);
}
