// A finished race: its result, or one player's run at a time.

import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { gameFrom, gamesAlong, isWon } from "../game/rules.js";
import { offerChallenge } from "../modes/challenge.js";
import { tryAgain } from "../modes/practice/actions.js";
import { chart } from "../results/chart.js";
import { lastingResult } from "../results/result.js";
import { copyLink } from "../results/sharing.js";
import { useWarnedLoad } from "../results/warned_load.js";
import { openDialog } from "../shell/dialogs.js";
import { framed } from "../shell/frame.js";
import { goBack, replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { button, changedValue } from "../ui/controls.js";
import { download, linkButton, pendingPage, row } from "../ui/parts.js";
import { BetterLine } from "./better_line.js";
import { moments, ReviewPanel, useReview } from "./review.js";
import { SideBySide } from "./side_by_side.js";
import { Stepper } from "./stepper.js";

/** @param {Ask} ask @param {Pick<Wire.Result, "race" | "rules" | "target">} result @param {string} player */
export async function loadRun(ask, { race, rules, target }, player) {
  const { record, start } = await ask("record", { race, player });
  return { record, games: gamesAlong(gameFrom(start, rules, target), record.moves) };
}

/** The reader's run, or else the best, beside the best other one. @param {{details: Wire.Race}} props */
function Compared({ details: { result, curves } }) {
  const recorded = result.standings.filter(({ id }) => curves[id]);
  const pair = recorded.sort((a, b) => Number(b.id === net.id) - Number(a.id === net.id)).slice(0, 2);
  const { value, problem } = useLoad(
    (ask) => Promise.all(pair.map(({ id }) => loadRun(ask, result, id))),
    [result.race],
  );
  if (!value) return framed(pendingPage(problem));
  const runs = value.map(({ record, games }, index) => ({ person: pair[index], games, times: record.times ?? [] }));
  const top = button(t("One at a time"), () => replace(`${location.pathname}?replay`), { class: "main small" });
  return h(SideBySide, { runs, top, onClose: () => goBack("/") });
}

/** @param {{race: string, details: Wire.Race}} props */
function Runs({ race, details: { result, curves, may_challenge } }) {
  const named = route().query.get("player"); // may be below those who have a curve, or deleted
  const recorded = result.standings.filter(({ id }) => curves[id] || id === named);
  const player = named ?? (recorded.find(({ id }) => id === net.id) ?? recorded[0])?.id ?? net.id;
  const last = useRef(/** @type {{record: Wire.GameRecord, games: Game[]} | null} */ (null));
  const { value, problem } = useLoad((ask) => loadRun(ask, result, player), [player]);
  const reviews = route().query.has("review");
  const { review, problem: reviewProblem } = useReview(race, reviews && value ? player : null);
  const [better, setBetter] = useState(/** @type {{step: number, line: string[] | null}} */ ({ step: 0, line: null }));
  last.current = value ?? last.current; // the table stays while another player's run comes
  if (problem || !last.current) return framed(pendingPage(problem));
  const { record, games } = last.current;
  if (better.line)
    return h(BetterLine, {
      start: games[better.step],
      line: better.line,
      onClose: () => setBetter({ ...better, line: null }),
    });

  /** @param {string} whose */
  const pathTo = (whose, withReview = reviews) =>
    `/v/${race}?player=${encodeURIComponent(whose)}${withReview ? "&review" : ""}`;
  /** @param {number} moves @returns {Action} */
  const againAfter = (moves) => (ask) => tryAgain(ask, { race, player, moves });

  /** @param {number} step @param {(step: number) => void} goTo */
  function extras(step, goTo) {
    const moment = review && moments(review, games).find((each) => each.step === step);
    const cursor = { games, step, goTo };
    const line = review?.turning_points.find(({ move }) => move === step + 1)?.line;
    const playLine = line ? () => setBetter({ step, line }) : undefined;
    return {
      aside: h(ReviewPanel, {
        key: player,
        review,
        problem: reviewProblem,
        cursor,
        playLine,
        tryAgain: againAfter(step),
      }),
      shown: moment?.shown,
      advice: moment?.arrow,
    };
  }

  /** @param {number} atMs @param {number} step */
  function more(atMs, step) {
    const actions = row(
      !reviews && net.server?.solver && linkButton(t("Review"), pathTo(player, true)),
      recorded.length > 1 && linkButton(t("Compare"), `/v/${race}?beside`),
      !isWon(games[step]) && button(t("Try again from here"), againAfter(step)),
      button(t("Practise this deal"), (ask) => tryAgain(ask, { race })),
      may_challenge && button(t("Challenge a friend"), (ask) => offerChallenge(ask, race)),
      linkButton(t("Result"), `/v/${race}`),
      copyLink(`/v/${race}`),
      button(t("Save as a record"), () => download(`${race}.json`, JSON.stringify(record))),
    );
    openDialog({ title: t("Replay"), content: [chart(result.standings, curves, net.id, atMs), actions] });
  }
  const onChange = (/** @type {Event} */ event) => replace(pathTo(changedValue(event)));
  const top = h(
    "select",
    { value: player, onChange, "aria-label": t("Player"), "aria-busy": !value },
    recorded.map(({ id, name }) => h("option", { value: id }, name)),
  );
  return h(Stepper, {
    games,
    moves: record.moves,
    times: record.times ?? null,
    first: better.step,
    top,
    more,
    extras: reviews ? extras : undefined,
    onClose: () => goBack("/history"),
  });
}

/** @param {{id: string}} props */
export function ReplayPage({ id }) {
  const { value, problem, question } = useWarnedLoad((ask, ask_first) => ask("race", { race: id, ask_first }), id);
  if (!value) return question ?? framed(pendingPage(problem));
  const { query } = route();
  if (query.has("beside")) return h(Compared, { details: value });
  if (["replay", "review", "player"].some((view) => query.has(view))) return h(Runs, { race: id, details: value });
  return framed(h("main", null, lastingResult(value)));
}
