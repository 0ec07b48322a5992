// What a player can ask of their one practice. Without the server, most of it is done here.
import { t } from "../../basics/language.js";
import { identity } from "../../players/identity.js";
import { openDialog } from "../../shell/dialogs.js";
import { usualMode } from "../../shell/preferences.js";
import { go, route } from "../../shell/router.js";
import { net } from "../../shell/state.js";
import { cancelWaiting } from "../../shell/tasks.js";
import { quiet } from "../../ui/parts.js";
import { restarted } from "./kept_game.js";
import { isPracticeUnderWay, practice } from "./session.js";
import { spareDeal } from "./spare_deals.js";

/** A visitor's game stays here even once the server is back. */
export const isWithoutServer = () => net.isAway || practice.isHere || (practice.ended !== null && !net.welcome);

/** If the line goes while the server is being asked, the request is called off.
 * @template Value @param {() => Promise<Value>} onServer @param {() => Value | Promise<Value>} here */
export async function onServerOrHere(onServer, here) {
  if (isWithoutServer()) return here();
  const outcome = { isIn: false };
  const asked = onServer().finally(() => Object.assign(outcome, { isIn: true }));
  await Promise.race([asked, net.until(() => outcome.isIn || net.isAway)]);
  if (outcome.isIn) return asked;
  cancelWaiting();
  return here();
}

/** Returns to the game that is under way, or else begins one. @param {Ask} ask */
export const enterPractice = (ask) => ask("practice", { mode: usualMode() });

/** @type {string | undefined} */
let raceToReview;

/** @param {Ask} ask */
export async function finish(ask) {
  raceToReview = net.server?.solver ? net.room?.race : undefined;
  const stop = async () => void (await ask("stop"));
  await (practice.kept ? onServerOrHere(stop, () => practice.finishHere()) : stop());
}

/** True once, for the game that was finished in that way. @param {string} race */
export function takeWishToReview(race) {
  const isWanted = race === raceToReview;
  raceToReview = undefined;
  return isWanted;
}

/** A visitor is asked for a name first, where there is a server to take it. @param {Ask} ask */
export async function practise(ask) {
  if (!(net.welcome || identity.own || practice.kept))
    await onServerOrHere(
      async () => void (await enterPractice(ask)),
      () => {},
    );
  go("/practice");
}

/** @param {Promise<unknown>} request for a game that takes the place of any other */
async function dealtByServer(request) {
  await request;
  practice.giveUp();
}

/** @param {Ask} ask @param {Wire.ModeName} mode @param {Wire.Settings} [settings] that are the mode's */
export const dealIn = (ask, mode, settings) =>
  onServerOrHere(
    () => dealtByServer(ask("practice", { anew: true, mode, settings })),
    async () => practice.replaceHere(await spareDeal(mode)),
  );

/** @param {Ask} ask @param {Wire.ModeName | undefined} mode @param {Wire.Settings} settings */
export const dealCustom = (ask, mode, settings) => dealtByServer(ask("practice", { anew: true, mode, settings }));

/** @param {Ask} ask */
export async function restart(ask) {
  const [{ ended, kept }, onServer] = [practice, () => dealtByServer(ask("practice_again"))];
  if (ended) practice.replaceHere(restarted(ended.kept));
  else await (kept ? onServerOrHere(onServer, () => practice.replaceHere(restarted(kept))) : onServer());
}

export const lostScore = () => quiet(t("Its score is kept only if you finish it first."));

/** A new practice takes the place of one that is under way, so the player is asked first.
 * @param {Ask} ask @param {Action} deal */
export async function replacePractice(ask, deal) {
  /** @param {Ask} again */
  async function begin(again) {
    await deal(again);
    if (route().page !== "practice") go("/practice");
  }
  const hasOneHere = () => Boolean(practice.kept?.played.moves.length);
  const hasOneThere = async () => (await ask("seats")).seats.some(isPracticeUnderWay);
  if (!(practice.isAhead || (await onServerOrHere(hasOneThere, hasOneHere)))) return begin(ask);
  openDialog({
    title: t("Give up the practice that you have under way?"),
    content: lostScore(),
    submit: begin,
    confirm: t("Start"),
  });
}

/** @param {Ask} ask @param {Wire.Fields<"practice_again">} from */
export const tryAgain = (ask, from) => replacePractice(ask, (again) => dealtByServer(again("practice_again", from)));
