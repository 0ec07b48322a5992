// The result of a race. It leads with who won.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { remember } from "../basics/storage.js";
import { isGhost } from "../game/places.js";
import { AfterDaily } from "../modes/daily.js";
import { personButton } from "../players/person.js";
import { keyOffer } from "../players/recovery_key.js";
import { viewPath } from "../rooms/after_run.js";
import { invitation } from "../rooms/invitation.js";
import { stateWord } from "../rooms/players.js";
import { missedWords } from "../rooms/race_news.js";
import { rulesWords } from "../rooms/settings.js";
import { openDialog } from "../shell/dialogs.js";
import { route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button } from "../ui/controls.js";
import { grid, isolated, linkButton, linkedName, panel, quiet, row, tag } from "../ui/parts.js";
import { chart } from "./chart.js";
import { copyLink } from "./sharing.js";

const KNOWS_THE_GAME = 20; // cards home, after which the lesson is offered no more

/** @param {Ask} ask @param {string} race */
export async function offerChallenge(ask, race) {
  const { challenge } = await ask("challenge", { race });
  openDialog({ title: t("Let a friend race the ghost of your run"), content: invitation(`/c/${challenge}`) });
}

/** @param {Wire.Result} result */
function headline({ standings, corrected, void: isVoid }) {
  if (isVoid) return t("This race is void");
  const firsts = standings.filter(({ place }) => place === 1);
  const [first] = firsts;
  if (corrected) return t("The organiser has corrected this result");
  if (!first?.home) return t("No card came home");
  if (standings.length === 1 && first.state !== "won") return t("{count} cards home", { count: first.home });
  if (firsts.length > 1) return t("First place is shared");
  if (first.id === net.id) return t("You won");
  const name = isolated(first.name);
  return isGhost(first) ? t("The ghost of {name} wins", { name }) : t("{name} wins", { name });
}

/** @param {Wire.Standing} own @param {number} count */
function ownWords(own, count) {
  const place = count > 1 && t("Place {place} of {count}", { place: own.place, count });
  const cards =
    own.state === "won" ? t("All 96 cards home") : count > 1 && t("{count} cards home", { count: own.home });
  return [place, cards, own.time_ms !== null && clock(own.time_ms, true)].filter(Boolean).join(" · ");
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
  const hasScores = room?.kind === "casual" && result.standings.length > 1;
  const buttons = result.standings.map((standing) => personButton(standing, room));
  const hasButtons = buttons.some(Boolean);
  const rows = result.standings.map((standing, index) => [
    standing.place,
    [
      linkedName(standing),
      tag(stateWord(standing.state), standing.state),
      tag(room?.flagged.includes(standing.id) && t("too fast"), "warning"),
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

/** @param {Wire.Room | null} room @param {Wire.Result} result */
function aboutDeal(room, result) {
  const unranked = room?.practice && room.kind === "casual" ? t("Practice: not ranked") : t("Not ranked");
  const counted = room?.kind === "daily" ? t("Daily deal") : result.ranked ? t("Ranked") : unranked;
  return h(
    "details",
    null,
    h("summary", null, `${counted} · ${t("About the deal")}`),
    quiet(t("Rules: {rules}", { rules: rulesWords(result.rules) })),
    quiet([
      t("Seed: {seed}", { seed: result.seed ?? t("sealed while others may play it") }),
      result.proven && t(" (the solver has won it)"),
    ]),
  );
}

/** At the race's lasting address, which needs no room. @param {Wire.Race} details */
export function lastingResult({ result, curves, ratings }) {
  const { race, standings, seed } = result;
  const [own, runs] = [standings.find(({ id }) => id === net.id), Object.keys(curves).length];
  const ways = seed !== null &&
    runs > 0 && [
      linkButton(t("Replay"), `/v/${race}?replay`, "main"),
      runs > 1 && linkButton(t("Compare"), `/v/${race}?beside`),
      own && net.server?.solver && linkButton(t("Review"), `/v/${race}?review`),
    ];
  return [
    h(
      "section",
      { class: "felt verdict" },
      h("h1", null, headline(result)),
      own && h("p", null, ownWords(own, standings.length)),
      row(ways, copyLink(`/v/${race}`)),
    ),
    h(
      "div",
      { class: "columns wide" },
      panel(t("Result"), standingsTable(null, result, ratings), aboutDeal(null, result)),
      runs > 0 && panel(t("Cards home over time"), chart(standings, curves, net.id)),
    ),
  ];
}

/** `onward` leads to the next race, and `below` stands under the standings.
 * @param {{room: Wire.Room, result: Wire.Result, onward?: View, below?: View}} props */
export function Result({ room, result, onward, below }) {
  const { race, standings } = result;
  const { value: details } = useLoad((ask) => ask("race", { race }), [race, result.seed, result.void]);
  const [own, rating, missed] = [
    standings.find(({ id }) => id === net.id),
    details?.ratings[net.id],
    missedWords(race),
  ];
  useEffect(() => {
    if (own && own.home >= KNOWS_THE_GAME) remember("learned", "yes");
  }, [race]);
  const isOpen = Boolean(details?.result.seed ?? result.seed);
  useEffect(() => () => net.missed?.race === race && Object.assign(net, { missed: null }), [race]);
  const isInTournament = room.tournament && route().page === "t"; // whose page has the heading, and offers the key
  const verdict = h(
    "section",
    { class: "felt verdict" },
    h(isInTournament ? "h2" : "h1", null, headline(result)),
    own && h("p", null, ownWords(own, standings.length)),
    rating && h("p", { class: "rating" }, t("Rating"), " ", h("b", null, rating.after), " ", ratingChange(rating)),
    missed && h("p", { class: "alert", role: "alert" }, missed),
    row(
      onward,
      isOpen && own && net.server?.solver && linkButton(t("Review"), `/v/${race}?review`),
      isOpen
        ? linkButton(t("Replay"), `/v/${race}?replay`)
        : own && net.seated && linkButton(t("Look through your game"), viewPath("run")),
      isOpen && own && room.kind !== "practice" && button(t("Challenge a friend"), (ask) => offerChallenge(ask, race)),
    ),
  );
  const places =
    room.day && own
      ? h(AfterDaily, { day: room.day })
      : panel(
          t("Result"),
          standingsTable(room, result, details?.ratings ?? {}),
          aboutDeal(room, result),
          row(copyLink(`/v/${race}`)),
        );
  const course = panel(t("Cards home over time"), details && chart(standings, details.curves, net.id));
  return [verdict, own && !isInTournament && keyOffer(), h("div", { class: "columns wide" }, places, course), below];
}
