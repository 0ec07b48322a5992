// The result of a race. It leads with who won.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { remember } from "../basics/storage.js";
import { whereRunWent } from "../modes/challenge.js";
import { AfterDaily } from "../modes/daily.js";
import { personButton } from "../players/person.js";
import { keyOffer } from "../players/recovery_key.js";
import { installOffer } from "../pocket/installing.js";
import { offerControls } from "../rooms/offers.js";
import { stateWord, whoWaits } from "../rooms/players.js";
import { missedWords } from "../rooms/race_news.js";
import { rulesWords } from "../rooms/settings.js";
import { headline, notes } from "../rooms/standing.js";
import { route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { classes, grid, linkButton, linkedName, panel, quiet, row, tag } from "../ui/parts.js";
import { chart } from "./chart.js";
import { reportCheating } from "./cheating.js";
import { copyLink } from "./sharing.js";

const KNOWS_THE_GAME = 20; // cards home, after which the lesson is offered no more

/** For somebody who raced alone, the headline has the cards. @param {Wire.Standing} own @param {Wire.Result} result */
function ownWords({ id, place, home, time_ms }, { standings, absent }) {
  if (absent.includes(id)) return t("You count as absent.");
  const count = standings.length;
  const cards = home === 96 ? t("All 96 cards home") : t("{count} cards home", { count: home });
  const among = count > 1 ? [t("Place {place} of {count}", { place, count }), cards] : [];
  return [...among, time_ms !== null && clock(time_ms, true)].filter(Boolean).join(" · ");
}

/** @param {Wire.RatingChange | null} [rating] */
export function ratingChange(rating) {
  if (!rating) return null;
  const change = rating.after - rating.before;
  return h("span", { class: change < 0 ? "down" : "up" }, change < 0 ? `−${-change}` : `+${change}`);
}

/** @param {Wire.Room | null} room @param {Wire.Result} result @param {Wire.Race["ratings"]} ratings */
function standingsTable(room, result, ratings) {
  const scores = new Map(room?.players.map(({ id, score }) => [id, score]));
  const hasScores = room?.you.offers.includes("rematch") && result.standings.length > 1;
  const buttons = result.standings.map((standing) => personButton(standing, room));
  const [hasButtons, absent] = [buttons.some(Boolean), new Set(result.absent)];
  const rows = result.standings.map((standing, index) => [
    absent.has(standing.id) ? "–" : standing.place,
    [
      linkedName(standing),
      tag(absent.has(standing.id) && t("absent")),
      tag(standing.state === "won" && stateWord("won", standing.home), "won"),
      tag(standing.held ? t("held") : room?.flagged.includes(standing.id) && t("too fast"), "warning"),
      tag(hasScores && scores.get(standing.id) ? t("{count} wins", { count: scores.get(standing.id) }) : "", "won"),
      " ",
      ratingChange(ratings[standing.id]),
    ],
    standing.home,
    clock(standing.time_ms, true),
    ...(hasButtons ? [buttons[index]] : []),
  ]);
  const header = ["#", t("Player"), t("Home"), t("Time"), ...(hasButtons ? [""] : [])];
  return grid(
    header,
    rows,
    result.standings.findIndex(({ id }) => id === net.id),
  );
}

/** @param {Wire.Result} result */
function aboutDeal(result) {
  return h(
    "details",
    null,
    h("summary", null, t("About the deal")),
    quiet(t("Rules: {rules}", { rules: rulesWords(result.rules, result.target) })),
    quiet([
      t("Seed: {seed}", { seed: result.seed ?? t("sealed while others may play it") }),
      result.proven && t(" (the solver has won it)"),
    ]),
  );
}

/** At the race's lasting address, which needs no room. @param {Wire.Race} details */
export function lastingResult({ result, curves, ratings, ...told }) {
  const { race, standings, seed } = result;
  const [own, runs] = [standings.find(({ id }) => id === net.id), Object.keys(curves).length];
  const ways = seed !== null &&
    runs > 0 && [
      linkButton(t("Replay"), `/v/${race}?replay`, "main"),
      runs > 1 && linkButton(t("Compare"), `/v/${race}?beside`),
      own && net.server?.solver && linkButton(t("Review"), `/v/${race}?review`),
      own && own.moves > 0 && !result.rules.face_down && linkButton(t("Missed chains"), `/puzzle?race=${race}`),
    ];
  return [
    h(
      "section",
      { class: "felt verdict" },
      h("h1", null, told.headline),
      own && h("p", null, ownWords(own, result)),
      notes(told.notes),
      row(ways, copyLink(`/v/${race}`)),
    ),
    h(
      "div",
      { class: "columns wide" },
      panel(t("Result"), standingsTable(null, result, ratings), aboutDeal(result), row(reportCheating(result))),
      runs > 0 && panel(t("Cards home over time"), chart(standings, curves, net.id)),
    ),
  ];
}

/** A tab that is hidden has shown nothing yet. @param {Wire.Room} room @param {string} race */
function useResultSeen(room, race) {
  const isNews = room.you.may.includes("result_seen");
  useLoad(
    async (ask) => {
      if (!isNews) return;
      if (document.hidden)
        await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      await ask("result_seen");
    },
    [race, isNews],
  );
}

/** `onward` comes before the room's offers, and `show` before the figures.
 * @param {{room: Wire.Room, result: Wire.Result, onward?: View, show?: View}} props */
export function Result({ room, result, onward, show }) {
  useResultSeen(room, result.race);
  const { race, standings } = result;
  const ruled = JSON.stringify([result.ranked, result.void, result.awaits_check, standings.map(({ held }) => held)]);
  const { value: details } = useLoad((ask) => ask("race", { race }), [race, result.seed, ruled]);
  const [own, rating, missed] = [
    standings.find(({ id }) => id === net.id),
    details?.ratings[net.id],
    missedWords(race),
  ];
  useEffect(() => {
    if (own && own.home >= KNOWS_THE_GAME) remember("learned", "yes");
  }, [race]);
  // A tournament may carry its player on before they have read a word.
  useEffect(() => () => !room.tournament && net.missed?.race === race && Object.assign(net, { missed: null }), [race]);
  const isInTournament = room.tournament && route().page === "t"; // whose page has the heading, and offers the key
  const verdict = h(
    "section",
    { class: classes("felt verdict", show && "brief") },
    headline(room, isInTournament ? "h2" : "h1"),
    own && h("p", null, ownWords(own, result)),
    rating && h("p", { class: "rating" }, t("Rating"), " ", h("b", null, rating.after), " ", ratingChange(rating)),
    notes([...room.you.notes, own ? whereRunWent(room) : "", whoWaits(room)].filter(Boolean)),
    missed && h("p", { class: "alert", role: "alert" }, missed),
    row(onward, offerControls(room, { hasMain: !onward })),
  );
  const places =
    room.day && own
      ? h(AfterDaily, { key: ruled, day: room.day })
      : panel(
          t("Result"),
          standingsTable(room, result, details?.ratings ?? {}),
          aboutDeal(result),
          row(copyLink(`/v/${race}`), reportCheating(result)),
        );
  const course = panel(t("Cards home over time"), details && chart(standings, details.curves, net.id));
  return [
    verdict,
    show,
    own && !isInTournament && [keyOffer(), installOffer(race)],
    h("div", { class: "columns wide" }, places, course),
  ];
}
