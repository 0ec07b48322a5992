// What is played with no name goes to a new name. Whoever signs in is asked first, since a guest may have played it.

import { forget, keysStarting, recall, remember } from "../basics/storage.js";

/** It stands in a key of storage where a player's id would. */
export const NAMELESS = "nobody";
const WAITS = "nameless waits";

export const mayTakeNameless = () => !recall(WAITS);

/** @param {boolean} isAllowed */
export const allowNameless = (isAllowed) => (isAllowed ? forget(WAITS) : remember(WAITS, "yes"));

export const hasNameless = () => keysStarting("").some((key) => key.split(" ")[1] === NAMELESS);
