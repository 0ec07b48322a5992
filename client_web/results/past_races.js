// A player's figures, and past races: what each was, against whom, and how it ended.
import { h } from "preact";
import { clock } from "../basics/figures.js";
import { language, t } from "../basics/language.js";
import { modeTitle } from "../rooms/ways_to_play.js";
import { net } from "../shell/state.js";
import { linkButton, linkedName, quiet, row, tag } from "../ui/parts.js";
import { ratingChange } from "./result.js";

/** @param {Wire.RoomKind} kind */
export function kindWord(kind) {
  /** @type {Record<Wire.RoomKind, string>} */
  const labels = {
    casual: t("Room"),
    quick: t("Race now"),
    daily: t("Daily deal"),
    challenge: t("Challenge"),
    tournament: t("Tournament"),
    practice: t("Practice"),
  };
  return labels[kind];
}

/** @param {Wire.Stats} stats */
export function statsFigures(stats) {
  const pairs = [
    [stats.provisional ? t("Provisional rating") : t("Rating"), stats.rating],
    [t("Rank"), stats.rank],
    [t("Races"), stats.races],
    [t("Ranked wins"), stats.wins],
    [t("Games solved"), stats.solved],
    [t("Best time"), clock(stats.best_time_ms)],
  ];
  return h(
    "dl",
    { class: "figures" },
    pairs.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value ?? "–"))),
  );
}

/** @param {Wire.PastRace} race */
function what({ title, round, kind, retry, day, mode }) {
  if (title) return [h("bdi", null, title), ", ", t("round {number}", { number: round })];
  return [retry ? t("Challenge, practice") : kindWord(kind), day ?? modeTitle(mode)].filter(Boolean).join(", ");
}

/** @param {Wire.PastRace} race */
function pastRace(race) {
  const { standing, rivals, player_count: count } = race;
  /** @type {Record<Wire.Outcome, string>} */
  const outcomes = { won: t("won"), tied: t("tied"), lost: t("lost"), alone: "", void: t("void"), absent: t("absent") };
  const when = new Date(race.finished).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const unnamed = count - 1 - rivals.length;
  const against = rivals.map((rival, index) => [index > 0 && ", ", linkedName(rival)]);
  return h(
    "li",
    { key: race.race ?? race.finished },
    h(
      "div",
      null,
      h(
        "p",
        null,
        h("b", null, what(race)),
        tag(outcomes[race.outcome], race.outcome),
        tag(race.corrected && t("corrected"), "warning"),
        " ",
        ratingChange(race.rating),
      ),
      rivals.length > 0 && h("p", null, t("Against"), " ", against, unnamed > 0 && ` +${unnamed}`),
      quiet(
        [
          count > 1 && race.outcome !== "absent" && t("Place {place} of {count}", { place: standing.place, count }),
          t("{count} cards home", { count: standing.home }),
          count > 1 && !race.ranked && t("unranked"),
          when,
        ]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    row(
      race.challenge && linkButton(t("To the challenge"), `/c/${race.challenge}`),
      race.race &&
        !race.sealed && [
          standing.id === net.id && net.server?.solver && linkButton(t("Review"), `/v/${race.race}?review`),
          linkButton(t("Replay"), `/v/${race.race}?player=${standing.id}`),
        ],
    ),
  );
}

/** @param {Wire.PastRace[]} races */
export const raceList = (races) => h("ul", { class: "listing" }, races.map(pastRace));
