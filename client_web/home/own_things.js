// What is the player's own, on the first page.
import { h } from "preact";
import { when } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { toBeat } from "../modes/challenge.js";
import { kindWord } from "../results/past_races.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { classes, icon, isolated, panel } from "../ui/parts.js";

/** @typedef {{path: string, title: string, detail: unknown[], isNew?: boolean}} Item */

/** @param {Wire.HeldSeat} seat @returns {Item} */
function seatItem({ room, kind, phase, mode, rivals, racing }) {
  const states = { lobby: t("in the lobby"), countdown: t("starting"), running: t("racing"), finished: t("finished") };
  return {
    path: `/r/${room}`,
    title: kind === "casual" ? t("Room {code}", { code: room }) : kindWord(kind),
    detail: [states[phase], modeTitle(mode), rivals.map(({ name }) => isolated(name)).join(", ")],
    isNew: racing,
  };
}

/** @param {Wire.OwnTournament} event @returns {Item} */
function tournamentItem({ tournament, name, phase, round, organises, invited, to_play, deadline, starts_at }) {
  /** @type {Partial<Record<Wire.TournamentPhase, string>>} */
  const stages = {
    open: starts_at ? t("starts {when}", { when: when(starts_at) }) : t("not begun"),
    finished: t("finished"),
  };
  const owed = deadline ? t("yours to play by {when}", { when: when(deadline) }) : t("yours to play now");
  return {
    path: `/t/${tournament}`,
    title: isolated(name),
    detail: [
      t("Tournament"),
      stages[phase] ?? t("round {number}", { number: round }),
      to_play && owed,
      invited && t("you are invited"),
      organises && t("you organise"),
    ],
    isNew: to_play || invited,
  };
}

/** @param {Wire.ChallengeState} state @returns {Item} */
function sentItem({ challenge, challenger, attempts, attempt_count, unseen }) {
  const best = attempts.slice(0, 3).map(({ name, home }) => `${isolated(name)}: ${home}`);
  return {
    path: `/c/${challenge}`,
    title:
      t("Your challenge of {home}/96. Attempts: {tries}", { home: challenger.home, tries: attempt_count }) +
      (unseen ? t(", new: {unseen}", { unseen }) : ""),
    detail: best,
    isNew: unseen > 0,
  };
}

/** @param {Wire.ChallengeState} state @returns {Item} */
const receivedItem = ({ challenge, challenger, mode }) => ({
  path: `/c/${challenge}`,
  title: t("{name} challenges you", { name: isolated(challenger.name) }),
  detail: [modeTitle(mode), toBeat(challenger)],
  isNew: true,
});

/** What waits for the player comes first. @param {Wire.Overview} overview */
export function ownThings({ rooms, tournaments, challenges, challenged }) {
  const items = [
    ...rooms.filter((seat) => seat.kind !== "practice" && seat.phase !== "finished" && !seat.tournament).map(seatItem),
    ...challenged.map(receivedItem),
    ...tournaments.map(tournamentItem),
    ...challenges.map(sentItem),
  ].sort((a, b) => Number(b.isNew ?? false) - Number(a.isNew ?? false));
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
