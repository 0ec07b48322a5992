// An invitation as people paste it: a link with or without its scheme, among other words, or a bare code.

const LINK = /(?:(https?):\/\/)?((?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?)?\/([rwtcpvsu])\/([\w-]*\w)(#[\w-]*\w)?/i;
// No word is spelt with these letters alone.
const CODE = /\b[FHKLMQRWXY34679]{6,}\b/i;

/** A key or a code as it is pasted, alone or at the end of its link. @param {string} text */
export const secretIn = (text) => text.slice(text.lastIndexOf("#") + 1).replace(/[^\p{L}\p{N}]/gu, "");

/** @param {string} text
 * @returns {{scheme: string | null, host: string | null, path: string} | {code: string}} */
export function readInvitation(text) {
  const [link, scheme, host, page, id, secret = ""] = LINK.exec(text) ?? [];
  if (link)
    return { scheme: scheme ?? null, host: host?.toLowerCase() ?? null, path: `/${page.toLowerCase()}/${id}${secret}` };
  const whole = text.replace(/[^\p{L}\p{N}]/gu, "");
  const isAllCode = CODE.exec(whole)?.[0] === whole;
  return { code: (isAllCode ? whole : (CODE.exec(text)?.[0] ?? whole)).toUpperCase() };
}
