// Stepping through a finished race.

import { clock } from "../figures.js";
import { gameFrom, play } from "../game/rules.js";
import { t } from "../language.js";
import { attempt, draw, h, net, show, ui } from "../ui/app.js";
import { chart } from "../ui/chart.js";
import { button, changedValue, download, linkButton, openDialog, row } from "../ui/parts.js";
import { Table } from "../ui/table.js";
import { practise } from "./home.js";
import { challenge } from "./room.js";

/** @param {string} race */
export async function replayPage(race) {
  const { result, curves } = await net.request("race", { race });
  const recorded = result.standings.filter((standing) => curves[standing.id]);
  const players = [...recorded.filter(({ id }) => id === net.id), ...recorded.filter(({ id }) => id !== net.id)];
  /** @type {Wire.GameRecord} */ let record = { moves: [], times: null };
  /** @type {Game[]} */ let games = [];
  let step = 0;

  /** @param {string} player */
  async function load(player) {
    const reply = await net.request("record", { race, player });
    [record, games, step] = [reply.record, [gameFrom(reply.start, result.rules)], 0];
    for (const move of record.moves) games.push(play(games[games.length - 1], move));
  }
  /** @param {number} wanted */
  function goTo(wanted) {
    step = Math.max(0, Math.min(wanted, games.length - 1));
    draw();
  }
  const more = () =>
    openDialog(t("Replay"), [
      chart(result.standings, curves, net.id, record.times?.[step - 1] ?? 0),
      row(
        button(t("Practise this deal"), () => practise({ rules: result.rules, seed: result.seed })),
        curves[net.id] && button(t("Challenge a friend"), () => challenge(race)),
        button(t("Save as a record"), () => download(`${race}.json`, JSON.stringify(record))),
      ),
    ]);

  await load(players[0]?.id ?? net.id);
  document.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLInputElement)) goTo(step + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  });
  show(() => {
    const [source, target] = (record.moves[step] ?? "").split(">");
    const onChange = (/** @type {Event} */ event) => attempt(() => load(changedValue(event)));
    ui.noticeShown = true;
    return h(
      "main",
      { class: "playing replay" },
      h(
        "header",
        null,
        h("strong", { class: "clock" }, clock(record.times?.[step - 1] ?? 0)),
        h(
          "select",
          { onChange, "aria-label": t("Player") },
          players.map(({ id, name }) => h("option", { value: id }, name)),
        ),
        h("input", {
          type: "range",
          min: 0,
          max: games.length - 1,
          value: step,
          "aria-label": t("Moves"),
          onInput: (/** @type {Event} */ event) => goTo(Number(changedValue(event))),
        }),
      ),
      h(Table, { game: games[step], picked: target ? source : null, targets: target ? [target] : [] }),
      h(
        "p",
        { class: "notice", role: "status" },
        ui.notice || t("Move {step} of {moves}", { step, moves: games.length - 1 }),
      ),
      h(
        "footer",
        null,
        button("←", () => goTo(step - 1), { "aria-label": t("back") }),
        button("→", () => goTo(step + 1), { "aria-label": t("next") }),
        button(t("Chart and more"), more),
        linkButton(t("Close"), "/history"),
      ),
    );
  });
}
