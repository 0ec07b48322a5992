// Two things to do after one's run: look through it, and watch the last racer.

import { h } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../basics/language.js";
import { gameFrom, scoreOf } from "../game/rules.js";
import { framed } from "../shell/frame.js";
import { goBack } from "../shell/router.js";
import { net } from "../shell/state.js";
import { attempt, useLoad } from "../shell/tasks.js";
import { Stepper } from "../study/stepper.js";
import { tableScreen } from "../table/screen.js";
import { Table } from "../table/table.js";
import { Clock } from "../ui/clock.js";
import { button, iconButton } from "../ui/controls.js";
import { apology, isolated, pendingPage } from "../ui/parts.js";

export const closeView = () => goBack(location.pathname);

/** @param {string} [problem] */
const notYet = (problem) =>
  framed(problem ? apology(problem, button(t("Back to the race"), closeView)) : pendingPage());

/** @param {{room: Wire.Room}} props */
export function OwnRun({ room }) {
  const { value, problem } = useLoad(
    async (ask) => {
      const run = await ask("own_run");
      return {
        ...run,
        games: run.positions.map((position) => gameFrom(position, room.settings.rules, room.settings.target)),
      };
    },
    [room.room],
  );
  if (!value) return notYet(problem);
  const top =
    room.you.stage === "result" &&
    room.player_count > 1 &&
    button(t("The result is in"), closeView, { class: "main small" });
  return h(Stepper, { games: value.games, moves: value.moves, times: value.times, onClose: closeView, top });
}

/** @param {{room: Wire.Room, racer: Wire.Player}} props */
export function Peek({ room, racer }) {
  // A peek ends with its connection, so it is asked for again on each.
  const { problem } = useLoad(async (ask) => net.online && ask("peek", { player: racer.id }), [racer.id, net.online]);
  useEffect(
    () => () => net.online && net.room?.race === room.race && !net.unseated && attempt((ask) => ask("peek_stop")),
    [],
  );
  const { peek } = net;
  const game = useMemo(() => peek && gameFrom(peek.position, room.settings.rules, room.settings.target), [peek]);
  if (problem || !game) return notYet(problem);
  const title = t("{name} is playing, and is shown that you watch.", { name: isolated(racer.name) });
  return tableScreen({
    kind: "replay",
    title,
    top: [
      iconButton("left", t("Close"), closeView),
      h(Clock, null),
      h("strong", { class: "home" }, scoreOf(game)),
      h("bdi", null, racer.name),
    ],
    table: h(Table, { game, picked: null, targets: [] }),
    advice: title,
    buttons: h("p", null, t("Reshuffles left: {count}", { count: game.reshuffles })),
  });
}
