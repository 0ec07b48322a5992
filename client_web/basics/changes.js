// A form sends only what was changed in it. The rest may have been changed elsewhere while it was open.

/** @param {Record<string, any>} shown @param {object} given @returns {Record<string, any>} */
export const changed = (shown, given) =>
  Object.fromEntries(Object.entries(given).filter(([name, value]) => value !== shown[name]));
