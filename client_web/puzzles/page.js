// The puzzles that an address names: without end, the first few, a day's, a link's, or those that a race left behind.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { Refusal } from "../basics/refusal.js";
import { identity } from "../players/identity.js";
import { framed } from "../shell/frame.js";
import { tell } from "../shell/notices.js";
import { goBack, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { playEasy } from "../study/lesson.js";
import { loadRun } from "../study/replay_page.js";
import { mainButton } from "../ui/controls.js";
import { apology, pendingPage } from "../ui/parts.js";
import { today } from "./daily.js";
import { firstFetch, ownProgress } from "./kept_progress.js";
import { dailyPuzzle } from "./maker.js";
import { levelOf } from "./progress.js";
import { missedChains, puzzleCalled } from "./puzzle.js";
import { inSlices, stockUpAround, takePuzzle } from "./stock.js";
import { FIRST_FEW, morePuzzles, PuzzleTable } from "./table.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/** `label` is given each puzzle's number, and `onward` comes after the last. Those that are not `set` come from the stock.
 * @typedef {{set: Puzzle[], count: number, label: (number: number) => string, onward: View, day?: string}} Sitting */

const SETTLING_MS = 200; // making puzzles must not delay the one that is being shown

const fromStock = () => takePuzzle(levelOf(ownProgress()));

/** @param {string} day @returns {Promise<Sitting>} */
async function daily(day) {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  if (!isDay || day > today()) throw new Refusal("no_such_puzzle", "There is no puzzle for that day yet.");
  const label = () => (day === today() ? t("Daily puzzle") : day);
  return { set: [await inSlices(dailyPuzzle(day))], count: 1, label, onward: morePuzzles(), day };
}

/** The server refuses the record of a sealed deal. @param {Ask} ask @param {string} race @returns {Promise<Sitting>} */
async function missed(ask, race) {
  if (!net.welcome)
    throw new Refusal("no_such_player", "Only somebody who played that race can have missed a chain in it.");
  const { record, games } = await loadRun(ask, (await ask("race", { race, ask_first: true })).result, net.id);
  const set = missedChains(games[0], record.moves);
  const label = (/** @type {number} */ number) => t("Missed {number}/{count}", { number, count: set.length });
  return { set, count: set.length, label, onward: backToResult(race) };
}

/** @param {string} race */
const backToResult = (race) => mainButton(t("Back to the result"), () => goBack(`/v/${race}`));

/** @param {Ask} ask @param {string} code @returns {Promise<Sitting>} */
async function sittingAsked(ask, code) {
  const { query } = route();
  const [day, race] = [query.get("day"), query.get("race")];
  if (code) return { set: [puzzleCalled(code)], count: 1, label: () => t("A puzzle"), onward: morePuzzles() };
  if (day !== null) return daily(day || today());
  if (race) return missed(ask, race);
  await firstFetch();
  const set = [await fromStock()];
  if (!query.has("first")) return { set, count: Infinity, label: () => t("Puzzles"), onward: null };
  const onward = [mainButton(t("Play a game"), playEasy), morePuzzles("")];
  return { set, count: FIRST_FEW, label: (number) => `${number}/${FIRST_FEW}`, onward };
}

/** @param {{sitting: Sitting}} props */
function Puzzles({ sitting: { set, count, label, onward, day } }) {
  const [{ puzzle, number }, show] = useState({ puzzle: set[0], number: 1 });
  const [ready, setReady] = useState(/** @type {{puzzle: Puzzle, number: number} | null} */ (null));
  const coming = ready?.number === number + 1 ? ready.puzzle : null;
  useEffect(() => {
    const timer = setTimeout(() => stockUpAround(levelOf(ownProgress())), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [number]);
  const following = async () => ({ puzzle: coming ?? set[number] ?? (await fromStock()), number: number + 1 });
  const onOver = () => number < count && attempt(async () => setReady(await following()));
  const next = () =>
    attempt(async () => {
      tell("");
      show(await following());
    });
  const onNext = number < count ? next : null;
  return h(PuzzleTable, { puzzle, coming, label: label(number), day: day ?? null, onOver, onNext, onward });
}

/** @param {{id?: string}} props */
export function PuzzlePage({ id = "" }) {
  const mustWait = route().query.has("race") && !identity.isSettled; // to know whose run it is
  const { value: sitting, problem } = useLoad(
    async (ask) => !mustWait && sittingAsked(ask, id),
    [location.search, mustWait],
  );
  if (problem) return framed(apology(problem, morePuzzles()));
  if (!sitting) return framed(pendingPage());
  if (sitting.count) return h(Puzzles, { key: location.search, sitting });
  const detail = t("Chains are looked for wherever you reshuffled or stopped, unless a card could go straight home.");
  return framed(apology(t("No missed chain was found in that game."), [sitting.onward, morePuzzles("")], detail));
}
