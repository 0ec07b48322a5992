// Both peers referee each move with the browser client's rules.
import { gameFrom, play } from "../../client_web/game/rules.js";

export { gameFrom, play };
export const home = (game) => game.piles.reduce((count, pile) => count - pile.length, 96);
