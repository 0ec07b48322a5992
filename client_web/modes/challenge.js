// A challenge: the score to beat, who has tried, and challenging back.
import { h } from "preact";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { usualMode } from "../shell/preferences.js";
import { go } from "../shell/router.js";
import { useLoad } from "../shell/tasks.js";
import { button, mainButton } from "../ui/controls.js";
import { isolated, linkButton, linkedName, quiet, tag } from "../ui/parts.js";

/** @param {Wire.Standing} standing */
export const toBeat = ({ home, time_ms }) =>
  t("To beat: {count} cards home in {time}.", { count: home, time: clock(time_ms) });

/** @param {Wire.Standing} attempt @param {Wire.Standing} challenger */
export const beats = (attempt, challenger) =>
  (attempt.home - challenger.home || (challenger.time_ms ?? 0) - (attempt.time_ms ?? 0)) > 0;

/** @param {Omit<Wire.ChallengeInfo, "type">} state */
export function challengeBackButton({ challenge, own, challenged_back }) {
  /** @param {Ask} ask */
  async function challengeBack(ask) {
    const { room, phase } = await ask("challenge_back", { challenge });
    if (phase === "lobby") await ask("start");
    go(`/r/${room}`);
  }
  return own && !challenged_back && mainButton(t("Challenge back"), challengeBack);
}

/** The run that follows goes to them as a challenge. @param {string} player */
export const challengePlayerButton = (player) =>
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

/** @param {Wire.Room} room */
const useChallenge = ({ challenge, phase }) =>
  useLoad(async (ask) => challenge && ask("challenge_info", { challenge }), [challenge, phase]).value || null;

/** @param {{room: Wire.Room}} props */
export function BeforeChallenge({ room }) {
  const state = useChallenge(room);
  if (room.challenges_back) return h("p", null, t("This run will be your challenge back."));
  const counts = room.retry
    ? t("You have seen this deal, so this attempt is practice.")
    : t("Only your first attempt counts.");
  return state && h("p", null, h("b", null, toBeat(state.challenger)), " ", counts);
}

/** @param {{room: Wire.Room}} props */
export function AfterChallenge({ room }) {
  const state = useChallenge(room);
  const sent = room.players[0].best
    ? t("Your run has gone to your challenger.")
    : t("No card came home, so nothing was sent. Open the challenge again for another try.");
  if (room.challenges_back) return h("p", { class: "news" }, sent);
  if (!state) return null;
  const told = t("{name} will see your result.", { name: isolated(state.challenger.name) });
  return [
    h("p", { class: "news" }, room.retry ? t("You have seen this deal, so this attempt is practice.") : told),
    challengeBackButton(state),
    linkButton(t("Compare"), `/v/${room.race}?beside`),
  ];
}
