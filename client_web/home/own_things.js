// What is the player's own, on the first page.
import { h } from "preact";
import { when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { toBeat } from "../modes/challenge.js";
import { kindWord } from "../results/past_races.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { pathOf } from "../shell/calls.js";
import { classes, icon, isolated, panel } from "../ui/parts.js";

/** @typedef {{path: string, title: string, detail: unknown[], isNew?: boolean}} Item */

/** These calls only lead back. Any other marks its item. */
const WAYS_BACK = ["lobby", "tournament"];

/** @param {Wire.HeldSeat} seat @returns {Item} */
function seatItem({ room, kind, phase, mode, rivals }) {
  const states = { lobby: t("in the lobby"), countdown: t("starting"), running: t("racing"), finished: t("finished") };
  return {
    path: `/r/${room}`,
    title: kind === "casual" ? t("Room {code}", { code: room }) : kindWord(kind),
    detail: [states[phase], modeTitle(mode), rivals.map(({ name }) => isolated(name)).join(", ")],
  };
}

/** @param {Wire.OwnTournament} event @returns {Item} */
function tournamentItem({
  tournament,
  name,
  phase,
  cancelled,
  paused,
  round,
  organises,
  invited,
  to_play,
  deadline,
  starts_at,
}) {
  /** @type {Partial<Record<Wire.TournamentPhase, string>>} */
  const stages = {
    open: starts_at ? t("starts {when}", { when: when(starts_at) }) : t("not begun"),
    finished: cancelled ? t("cancelled") : t("finished"),
  };
  const owed = deadline ? t("yours to play by {when}", { when: when(deadline) }) : t("yours to play now");
  return {
    path: `/t/${tournament}`,
    title: isolated(name),
    detail: [
      t("Tournament"),
      stages[phase] ?? t("round {number}", { number: round }),
      paused ? t("paused") : to_play && owed,
      invited && t("you are invited"),
      organises && t("you organise"),
    ],
    isNew: invited,
  };
}

/** @param {Wire.ChallengeState} state @returns {Item} */
function sentItem({ challenge, challenger, target, mode, to, attempts, attempt_count, unseen }) {
  const best = attempts.slice(0, 3).map(({ name, home }) => `${isolated(name)}: ${home}`);
  return {
    path: `/c/${challenge}`,
    title:
      t("Your challenge of {home}/{target}. Attempts: {tries}", {
        home: challenger.home,
        target,
        tries: attempt_count,
      }) + (unseen ? t(", new: {unseen}", { unseen }) : ""),
    detail: [to && t("To {name}", { name: isolated(to.name) }), modeTitle(mode), ...best],
  };
}

/** @param {Wire.ChallengeState} state @returns {Item} */
const receivedItem = ({ challenge, challenger, mode }) => ({
  path: `/c/${challenge}`,
  title: t("{name} challenges you", { name: isolated(challenger.name) }),
  detail: [modeTitle(mode), toBeat(challenger)],
});

/** @param {Wire.ChallengeState} state @returns {Item} */
const answeredItem = ({ challenge, challenger, own, challenged_back }) => ({
  path: `/c/${challenge}`,
  title: t("Your answer to {name}", { name: isolated(challenger.name) }),
  detail: [
    own && t("{own} against {theirs}", { own: own.home, theirs: challenger.home }),
    own && !challenged_back && t("you can challenge back"),
  ],
});

/** What waits for the player comes first. @param {Wire.Overview} overview */
export function ownThings({ rooms, tournaments, challenges, challenged, answered, calls }) {
  const called = calls.filter(({ kind }) => !WAYS_BACK.includes(kind)).map(pathOf);
  const items = [
    ...rooms.filter((seat) => seat.kind !== "practice" && seat.phase !== "finished" && !seat.tournament).map(seatItem),
    ...challenged.map(receivedItem),
    ...tournaments.map(tournamentItem),
    ...challenges.map(sentItem),
    ...answered.map(answeredItem),
  ]
    .map((item) => ({ ...item, isNew: item.isNew || called.includes(item.path) }))
    .sort((a, b) => Number(b.isNew) - Number(a.isNew));
  const links = items.map(({ path, title, detail, isNew }) =>
    h(
      "a",
      { key: path, href: path, class: classes("call", isNew && "urgent") },
      h("span", null, title, h("small", null, detail.filter(Boolean).join(" · "))),
      icon("right"),
    ),
  );
  return links.length > 0 && panel(t("Yours"), h("div", { class: "own-things" }, links));
}
