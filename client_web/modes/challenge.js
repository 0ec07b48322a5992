// A challenge: the score to beat, who has tried, and challenging back.

import { h } from "preact";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { isGhost } from "../game/places.js";
import { isBlocked } from "../players/blocks.js";
import { pushOffer } from "../pushes/offer.js";
import { invitation } from "../rooms/invitation.js";
import { openDialog } from "../shell/dialogs.js";
import { usualMode } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button } from "../ui/controls.js";
import { isolated, linkButton, linkedName, quiet, tag } from "../ui/parts.js";

/** @param {Wire.Standing} standing */
export const toBeat = ({ home, time_ms }) =>
  t("To beat: {count} cards home in {time}.", { count: home, time: clock(time_ms) });

/** @param {Wire.Standing} attempt @param {Wire.Standing} challenger */
export const beats = (attempt, challenger) =>
  (attempt.home - challenger.home || (challenger.time_ms ?? 0) - (attempt.time_ms ?? 0)) > 0;

/** @param {string} challenge */
export const challengeInvitation = (challenge) => [invitation(`/c/${challenge}`), pushOffer(t("Notify me of answers"))];

/** @param {Ask} ask @param {string} race */
export async function offerChallenge(ask, race) {
  const { challenge } = await ask("challenge", { race });
  openDialog({ title: t("Let a friend race the ghost of your run"), content: challengeInvitation(challenge) });
}

/** @param {Ask} ask @param {string} challenge */
export async function challengeBack(ask, challenge) {
  const { room, phase } = await ask("challenge_back", { challenge });
  if (phase === "lobby") await ask("start");
  go(`/r/${room}`);
}

/** The run that follows goes to them as a challenge. @param {string} player */
export const challengePlayerButton = (player) =>
  !isBlocked(player) &&
  button(t("Challenge"), async (ask) =>
    go(`/r/${(await ask("challenge_player", { player, mode: usualMode() })).room}`),
  );

/** @param {Wire.ChallengeInfo} state */
export function attemptList({ attempts, challenger }) {
  if (!attempts.length) return quiet(t("Nobody has tried it yet."));
  const rows = attempts.map((attempt) =>
    h(
      "li",
      null,
      h(
        "div",
        null,
        h("p", null, linkedName(attempt), tag(beats(attempt, challenger) && t("beat it"), "won")),
        quiet(`${t("{count} cards home", { count: attempt.home })} · ${clock(attempt.time_ms)}`),
      ),
      attempt.race && linkButton(t("Compare"), `/v/${attempt.race}?beside`),
    ),
  );
  return h("ol", { class: "listing" }, rows);
}

/** @param {{challenge: string}} props */
export function ToBeat({ challenge }) {
  const { value } = useLoad((ask) => ask("challenge_info", { challenge }), [challenge]);
  return value && h("p", null, h("b", null, toBeat(value.challenger)));
}

/** For one that waits in the player's list. @param {string | null} challenge @param {Action} leave */
export const declineButton = (challenge, leave) =>
  net.overview?.challenged.some((one) => one.challenge === challenge) &&
  button(t("Decline"), async (ask) => {
    await ask("challenge_decline", { challenge: String(challenge) });
    await leave(ask);
  });

/** Who gets to see the run that has just ended. Empty if it has nothing to do with a challenge. @param {Wire.Room} room */
export function whereRunWent({ challenges_back, challenge, retry, players }) {
  if (challenges_back)
    return players[0].best
      ? t("Your run has gone to your rival as a challenge.")
      : t("Nothing was sent to your rival.");
  const challenger = challenge && players.find(isGhost);
  if (!challenger) return "";
  return retry
    ? t("You have seen this deal, so this attempt is practice.")
    : t("{name} will see your result.", { name: isolated(challenger.name) });
}
