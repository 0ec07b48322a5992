// A large tournament's lists come as changes to the frame before, as in the shared `protocol/patches.py`.

/** The whole frame, or null if it builds on another than the one held.
 * @param {Wire.Tournament | null} held @param {Wire.Tournament} frame @returns {Wire.Tournament | null} */
export function patched(held, frame) {
  if (!frame.base) return frame;
  if (held?.version !== frame.base) return null;
  const { base: _, kept = {}, ...rest } = frame;
  return {
    ...rest,
    standings: patchedRows(held.standings, frame.standings, kept.standings),
    matches: patchedRows(held.matches, frame.matches, kept.matches),
    applicants: patchedRows(held.applicants, frame.applicants, kept.applicants),
    invited: patchedRows(held.invited, frame.invited, kept.invited),
    scores: patchedRows(held.scores, frame.scores, kept.scores),
  };
}

/** @template {object} Row @param {Row[]} old @param {Row[]} sent @param {number[][]} runs @returns {Row[]} */
function patchedRows(old, sent, runs = []) {
  const rows = [];
  let taken = 0;
  for (const [fresh, start, count, shift] of runs) {
    rows.push(...sent.slice(taken, taken + fresh));
    for (const row of old.slice(start, start + count))
      rows.push(shift && "place" in row ? { ...row, place: Number(row.place) + shift } : row);
    taken += fresh;
  }
  return [...rows, ...sent.slice(taken)];
}
