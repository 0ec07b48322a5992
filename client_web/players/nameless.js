// What is played with no name goes to a new name. Whoever signs in is asked first, since a guest may have played it.

import { forget, keysStarting, recall, recallJson, remember } from "../basics/storage.js";

/** It stands in a key of storage where a player's id would. */
export const NAMELESS = "nobody";
const WAITS = "nameless waits";

export const mayTakeNameless = () => !recall(WAITS);

/** @param {boolean} isAllowed */
export const allowNameless = (isAllowed) => (isAllowed ? forget(WAITS) : remember(WAITS, "yes"));

/** Until the next sign-in. */
export const refuseNameless = () => remember(WAITS, "refused");

export const mustAskAboutNameless = () =>
  recall(WAITS) === "yes" &&
  keysStarting("").some((key) => key.split(" ")[1] === NAMELESS && recallJson(key)?.played?.moves.length !== 0);
