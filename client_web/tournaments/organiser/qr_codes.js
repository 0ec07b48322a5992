// QR codes of links that hold a secret, which must not stand in the address of a picture.

import { h } from "preact";
import { t } from "../../basics/language.js";
import { isLocal } from "../../rooms/invitation.js";
import { useLoad, useRedraw } from "../../shell/tasks.js";

const AT_A_TIME = 12;
const MARGIN = 4;
/** By link. @type {Map<string, string[]>} */
const known = new Map();

/** Draws the caller again as the codes come. @param {string[]} links */
export function useQrCodes(links) {
  const draw = useRedraw();
  const batch = links.filter((link) => !known.has(link) && !isLocal(link)).slice(0, AT_A_TIME);
  const { problem } = useLoad(async (ask) => {
    if (!batch.length) return;
    const { codes } = await ask("qr_codes", { links: batch });
    for (const [index, link] of batch.entries()) known.set(link, codes[index]);
    draw();
  }, batch);
  return { isComplete: !batch.length, problem };
}

/** Blank until it has come. @param {{rows?: string[]}} props */
function QrCode({ rows = [] }) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return h(
    "svg",
    {
      class: "qr",
      viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`,
      role: "img",
      "aria-label": t("QR code of the invitation"),
    },
    rows.length > 0 && h("path", { d: runs.join("") }),
  );
}

/** @param {string} link */
export const qrCode = (link) => !isLocal(link) && h(QrCode, { rows: known.get(link) });
