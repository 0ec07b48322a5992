// The other people in a room: their progress, and what is noted of them.

import { h } from "preact";
import { t } from "../basics/language.js";
import { inOrder, isOpenRun, neighbours } from "../game/places.js";
import { ALL_HOME } from "../game/rules.js";
import { isBlocked } from "../players/blocks.js";
import { net } from "../shell/state.js";
import { isolated, kindOf, tag } from "../ui/parts.js";

const [BARS_SHOWN, LEADERS_SHOWN] = [32, 5];

/** The second to reach the target has not won. @param {Wire.RunState} state @param {number} home */
export function stateWord(state, home) {
  /** @type {Record<Wire.RunState, string>} */
  const labels = {
    waiting: t("waiting"),
    playing: t("playing"),
    won: home === ALL_HOME ? t("all home") : t("{home} home", { home }),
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

/** @param {Wire.Room} room @param {Wire.Player} player */
export const runTags = (room, player) => [
  tag(!isOpenRun(player) && stateWord(player.state, player.best), player.state),
  tag(kindOf(player)),
  notesOn(room, player),
];

/** A large room has its leaders, and then the player between their neighbours. @param {Wire.Room} room */
function listed({ players, you: { near } }) {
  const order = inOrder(players);
  if (!near) return order.slice(0, BARS_SHOWN);
  const rows = [...order.slice(0, LEADERS_SHOWN), near.ahead, net.me, near.behind];
  return [...new Map(rows.flatMap((row) => (row ? [[row.id, row]] : []))).values()];
}

/** With no counts until a card is home. @param {Wire.Room} room */
export function progressBars(room) {
  const hasBegun = room.players.some(({ best }) => best);
  const rows = listed(room).map((player) =>
    h(
      "li",
      { key: player.id, class: player.id === net.id ? "own" : "" },
      h("bdi", null, player.name),
      hasBegun && h("b", null, player.best),
      hasBegun && h("progress", { max: room.settings.target, value: player.best, "aria-label": player.name }),
      h("span", { class: "tags" }, runTags(room, player)),
    ),
  );
  return h("ul", { class: "rivals" }, rows);
}

/** Empty for somebody who races alone. @param {Wire.Room} room @param {Wire.Player} me */
export const placeWords = (room, me) =>
  room.player_count > 1
    ? t("Place {place} of {count}", { place: neighbours(room, me).place, count: room.player_count })
    : "";

const LATECOMERS_NAMED = 5;

/** Empty if nobody does. @param {Wire.Room} room */
export function whoWaits(room) {
  const names = room.latecomers.filter(({ id }) => id !== net.id).map(({ name }) => isolated(name));
  const few = names.slice(0, LATECOMERS_NAMED).join(", ");
  const all = names.length > LATECOMERS_NAMED ? t("{names} and others", { names: few }) : few;
  return all && t("Waiting for the next race: {names}", { names: all });
}
