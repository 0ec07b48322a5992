// The other people in a room: their progress, and what is noted of them.

import { h } from "preact";
import { t } from "../basics/language.js";
import { isBlocked } from "../players/blocks.js";
import { net } from "../shell/state.js";
import { isolated, kindOf, tag } from "../ui/parts.js";

/** @param {Wire.RunState} state */
export function stateWord(state) {
  /** @type {Record<Wire.RunState, string>} */
  const labels = {
    waiting: t("waiting"),
    playing: t("playing"),
    won: t("won"),
    stuck: t("stuck"),
    stopped: t("stopped"),
    timed_out: t("out of time"),
  };
  return labels[state];
}

/** @param {Wire.Room} room @param {Wire.Player} player */
export function notesOn(room, player) {
  return [
    tag(!player.connected && t("away"), "warning"),
    tag(room.muted.includes(player.id) && t("muted")),
    tag(isBlocked(player.id) && t("blocked")),
    tag(room.flagged.includes(player.id) && t("too fast"), "warning"),
  ];
}

/** @param {Wire.Room} room @param {Wire.Player[]} players */
export function progressBars(room, players) {
  const rows = players.map((player) =>
    h(
      "li",
      { key: player.id, class: player.id === net.id ? "own" : "" },
      h("bdi", null, player.name),
      h("b", null, player.home),
      h("progress", { max: 96, value: player.home, "aria-label": player.name }),
      h(
        "span",
        { class: "tags" },
        tag(player.state !== "playing" && stateWord(player.state), player.state),
        tag(kindOf(player)),
        notesOn(room, player),
      ),
    ),
  );
  return rows.length > 0 && h("ul", { class: "rivals" }, rows);
}

/** Empty if nobody does. @param {Wire.Room} room */
export function whoWaits(room) {
  const names = room.latecomers.filter(({ id }) => id !== net.id).map(({ name }) => isolated(name));
  return names.length ? t("Waiting for the next race: {names}", { names: names.join(", ") }) : "";
}
