// A finished race, one player's run at a time.

import { useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { openDialog } from "../app/dialogs.js";
import { practise } from "../app/practice.js";
import { goBack, replace, route } from "../app/router.js";
import { net } from "../app/state.js";
import { useLoad } from "../app/tasks.js";
import { chart } from "../components/chart.js";
import { button, changedValue } from "../components/controls.js";
import { framed } from "../components/frame.js";
import { download, pendingPage, row } from "../components/parts.js";
import { offerChallenge } from "../components/result.js";
import { Stepper } from "../components/stepper.js";
import { gameFrom, play } from "../game/rules.js";
import { t } from "../language.js";

/** @param {{race: string, details: Wire.Race}} props */
function Runs({ race, details: { result, curves } }) {
  const recorded = result.standings.filter(({ id }) => curves[id]);
  const player =
    (
      recorded.find(({ id }) => id === route().query.get("player")) ??
      recorded.find(({ id }) => id === net.id) ??
      recorded[0]
    )?.id ?? net.id;
  const last = useRef(/** @type {{record: Wire.GameRecord, games: Game[]} | null} */ (null));
  const { value, problem } = useLoad(
    async (ask) => {
      const { record, start } = await ask("record", { race, player });
      const games = [gameFrom(start, result.rules)];
      for (const move of record.moves) games.push(play(games[games.length - 1], move));
      return { record, games };
    },
    [player],
  );
  last.current = value ?? last.current; // the table stays while another player's run comes
  if (problem || !last.current) return framed(pendingPage(problem));
  const { record, games } = last.current;

  /** @param {number} atMs */
  function more(atMs) {
    const actions = row(
      button(t("Practise this deal"), (ask) => practise(ask, { rules: result.rules, seed: result.seed })),
      curves[net.id] && button(t("Challenge a friend"), (ask) => offerChallenge(ask, race)),
      button(t("Save as a record"), () => download(`${race}.json`, JSON.stringify(record))),
    );
    openDialog({ title: t("Replay"), content: [chart(result.standings, curves, net.id, atMs), actions] });
  }
  const onChange = (/** @type {Event} */ event) =>
    replace(`/v/${race}?player=${encodeURIComponent(changedValue(event))}`);
  const top = h(
    "select",
    { value: player, onChange, "aria-label": t("Player"), "aria-busy": !value },
    recorded.map(({ id, name }) => h("option", { value: id }, name)),
  );
  return h(Stepper, { games, moves: record.moves, times: record.times, top, more, onClose: () => goBack("/history") });
}

/** @param {{id: string}} props */
export function ReplayPage({ id }) {
  const { value, problem } = useLoad((ask) => ask("race", { race: id }), [id, net.id]);
  return value ? h(Runs, { race: id, details: value }) : framed(pendingPage(problem));
}
