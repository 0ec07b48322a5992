// The player's one game for practice. The server keeps it, and its clock stands still while they are away.
import { t } from "../basics/language.js";
import { openDialog } from "../shell/dialogs.js";
import { usualMode } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { net } from "../shell/state.js";

/** Returns to the game that is under way, or else begins one. @param {Ask} ask */
export const enterPractice = (ask) => ask("practice", { mode: usualMode() });

/** @type {string | undefined} */
let raceToReview;

/** @param {Ask} ask */
export async function finishAndReview(ask) {
  raceToReview = net.server?.solver ? net.room?.race : undefined;
  await ask("stop");
}

/** True once, for the game that was finished in that way. @param {string} race */
export function takeWishToReview(race) {
  const isWanted = race === raceToReview;
  raceToReview = undefined;
  return isWanted;
}

/** @param {Ask} ask */
export async function practise(ask) {
  await enterPractice(ask);
  go("/practice");
}

/** A new practice takes the place of one that is under way, so the player is asked first.
 * @param {Ask} ask @param {Action} deal */
export async function replacePractice(ask, deal) {
  /** @param {Ask} again */
  async function begin(again) {
    await deal(again);
    go("/practice");
  }
  const { seats } = await ask("seats");
  if (!seats.some(({ kind, racing }) => kind === "practice" && racing)) return begin(ask);
  openDialog({ title: t("Give up the practice that you have under way?"), submit: begin, confirm: t("Start") });
}

/** @param {Ask} ask @param {Wire.Fields<"practice_again">} from */
export const tryAgain = (ask, from) => replacePractice(ask, (again) => again("practice_again", from));
